package io.gluesmith.it.sync;

import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.bench.Traffic;
import io.gluesmith.core.config.Engine;
import io.gluesmith.core.model.report.Report;
import io.gluesmith.core.model.report.TableOutcome;
import io.gluesmith.it.support.GlueTables;
import io.gluesmith.it.support.Programs;
import io.gluesmith.it.support.SharedAws;
import io.gluesmith.it.support.TestLake;
import io.gluesmith.sandbox.aws.LocalAws;
import io.gluesmith.sandbox.functions.ThreadEnvironment;
import io.gluesmith.sandbox.gateway.AwsError;
import io.gluesmith.sandbox.lake.SampleLake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The sync command as a person or a script meets it. */
@ExtendWith(SharedAws.class)
class SyncCommandIT extends SyncCommandFixture<TestLake> {

    SyncCommandIT(LocalAws aws) {
        super(new TestLake(aws));
    }

    @Test
    void bothEnginesPublishTheSameTablesForTheDemoLake() {
        TestLake crawled = new TestLake(lake.aws);
        for (TestLake each : List.of(lake, crawled)) {
            SampleLake sample = new SampleLake(each.writer, "", each.today);
            Engine engine = each.equals(lake) ? Engine.DIRECT : Engine.CRAWLER;
            sample.write();
            assertThat(each.sync(engine).count(TableOutcome.CREATED)).isEqualTo(4);
            sample.evolve();
            assertThat(each.sync(engine).count(TableOutcome.UPDATED)).isEqualTo(1);
        }

        assertThat(definitions(lake)).hasSize(5).isEqualTo(definitions(crawled));
        assertThat(lake.keys()).isEqualTo(crawled.keys());
        assertThat(Traffic.during(lake.aws, crawled.name, () -> crawled.sync(Engine.DIRECT))
                        .writes())
                .isEmpty();
    }

    @ParameterizedTest
    @EnumSource(Engine.class)
    void aDryRunWritesNothingAndForeseesTheRealRun(Engine engine) {
        new SampleLake(lake.writer, "", lake.today).write();
        List<Report> plan = new ArrayList<>();

        assertThat(Traffic.during(lake.aws, lake.name, () -> plan.add(lake.sync(engine, "--dry-run")))
                        .writes())
                .isEmpty();

        assertThat(plan.get(0).dryRun()).isTrue();
        assertThat(plan.get(0).tables())
                .usingRecursiveComparison()
                .ignoringCollectionOrderInFields("movedFiles")
                .isEqualTo(lake.sync(Engine.DIRECT).tables());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "sync --schema s | 2 | Give either --environment",
                "sync --lake s3://b-1/ --schema s | 2 | Give either --environment",
                "sync --lake b --database d --schema s | 2 | --lake cannot be \"b\": write it as s3://bucket/folder/",
                "sync --lake s3://b-1/ --database d --schema s --layout yy | 2 | --layout cannot be \"yy\": use yyyy/MM/dd",
                "sync --lake s3://b-1/ --database d --schema s --region Mumbai | 2 | --region cannot be \"Mumbai\"",
                "sync --lake s3://no-such-bucket/ --database d --schema s | 1 | The bucket does not exist"
            })
    void aBadRequestGetsOneLineWithItsCure(String command, int exitCode, String message) {
        assertOneLine(Programs.gluesmith(lake.aws, command.split(" ")), exitCode, message);
    }

    @ParameterizedTest
    @CsvSource({
        "403, AccessDenied, Access was denied",
        "301, PermanentRedirect, The bucket is in another region",
        "400, ExpiredToken, AWS does not accept the credentials"
    })
    void awsRefusingGetsOneLineWithItsCure(int status, String code, String message) {
        var refusing = lake.aws.intercept((request, next) -> {
            if (request.caller().equals(lake.name)) {
                throw new AwsError(status, code, "No.");
            }
            return next.send(request);
        });
        try (refusing) {
            assertOneLine(lake.run("sync", "--schema", "s"), 1, message);
        }
    }

    @Test
    void theJarRunsOnItsOwnAndSaysWhenThereAreNoCredentials(@TempDir Path elsewhere)
            throws IOException, InterruptedException {
        lake.parquet("s/t/LOAD00000001.parquet", "SELECT 1 AS id");
        Files.copy(Path.of("../cli/target/gluesmith.jar"), elsewhere.resolve("gluesmith.jar"));
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-jar",
                        "gluesmith.jar",
                        "sync",
                        "--lake",
                        "s3://" + lake.name,
                        "--database",
                        lake.name,
                        "--schema",
                        "s",
                        "--json")
                .directory(elsewhere.toFile());
        command.environment().clear();
        command.environment().putAll(ThreadEnvironment.pointingAt(lake.aws.endpoint(), LocalAws.REGION, lake.name));

        Programs.Result result = Programs.run(command);
        command.environment().remove("AWS_ACCESS_KEY_ID");

        assertThat(result.err()).isEmpty();
        assertThat(result.json().at("/tables/0/status").asText()).isEqualTo("created");
        assertOneLine(Programs.run(command), 1, "No AWS credentials were found");
    }

    private static List<String> definitions(TestLake lake) {
        return GlueTables.startingWith(lake.aws.glue(), lake.name, "")
                .map(table -> (GlueTables.inputOf(table) + " " + new TreeMap<>(table.parameters()))
                        .replace(lake.name, "LAKE"))
                .toList();
    }
}
