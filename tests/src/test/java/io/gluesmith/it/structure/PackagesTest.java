package io.gluesmith.it.structure;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.syntax.ArchRuleDefinition;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class PackagesTest {
    private static final String CORE = "io.gluesmith.core.";

    private static JavaClasses classes;

    @BeforeAll
    static void readClasses() {
        // Otherwise it reads much of the AWS SDK too.
        ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
        classes = new ClassFileImporter()
                .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                .importPackages("io.gluesmith");
    }

    @Test
    void eachLayerOfTheCoreUsesOnlyThoseBelowIt() {
        List<List<String>> topFirst = List.of(
                List.of("command"),
                List.of("engine"),
                List.of("state", "config"),
                List.of("read"),
                List.of("aws"),
                List.of("model"));
        List<String> below =
                new ArrayList<>(topFirst.stream().flatMap(List::stream).toList());
        ArchRuleDefinition.classes()
                .that()
                .resideInAPackage(CORE + ".")
                .should()
                .resideInAnyPackage(packagesOf(below))
                .check(classes);

        for (List<String> level : topFirst) {
            below.removeAll(level);
            for (String layer : level) {
                ArchRuleDefinition.classes()
                        .that()
                        .resideInAPackage(CORE + layer + "..")
                        .should()
                        .onlyDependOnClassesThat(resideOutsideOfPackage(CORE + ".")
                                .or(resideInAPackage(CORE + layer + ".."))
                                .or(resideInAnyPackage(packagesOf(below))))
                        .check(classes);
            }
        }
    }

    @Test
    void theReadersKnowNothingOfGlueAndThePlannersDoNoIo() {
        ArchRuleDefinition.noClasses()
                .that()
                .resideInAPackage(CORE + "read..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(CORE + "aws.glue", CORE + "aws.crawler", CORE + "aws.athena")
                .check(classes);
        ArchRuleDefinition.noClasses()
                .that()
                .resideInAPackage(CORE + "engine.plan..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packagesOf(List.of("aws", "state")))
                .check(classes);
    }

    private static String[] packagesOf(List<String> layers) {
        return layers.stream().map(layer -> CORE + layer + "..").toArray(String[]::new);
    }

    @Test
    void packagesDependOneWay() {
        SlicesRuleDefinition.slices()
                .matching("io.gluesmith.(**)")
                .should()
                .beFreeOfCycles()
                .check(classes);
    }

    @Test
    void theSdksModelAndErrorsStopAtTheAdapters() {
        ArchRuleDefinition.noClasses()
                .that()
                .resideInAnyPackage(
                        "io.gluesmith.core..",
                        "io.gluesmith.jira..",
                        "io.gluesmith.registrar..",
                        "io.gluesmith.repartition..")
                .and()
                .resideOutsideOfPackages("..core.aws..", "..registrar.store")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("software.amazon.awssdk..model..", "software.amazon.awssdk..exception..")
                .check(classes);
    }
}
