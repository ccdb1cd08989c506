package io.gluesmith.it.e2e;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.config.Configuration;
import io.gluesmith.core.config.Engine;
import io.gluesmith.it.stack.Deployed;
import io.gluesmith.it.support.GlueTables;
import io.gluesmith.it.support.Programs;
import io.gluesmith.it.support.Sample;
import io.gluesmith.it.support.SharedAws;
import io.gluesmith.jira.JiraSettings;
import io.gluesmith.registrar.store.RegistrarSettings;
import io.gluesmith.sandbox.crawler.CrawlerPhase;
import io.gluesmith.sandbox.jira.JiraStandIn;
import io.gluesmith.statemachine.WorkflowNames;
import io.gluesmith.testkit.faults.Fault;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Fails each request of a run in turn, in each of three ways, and then runs again. The run moves files, creates one
 * table and updates another. By default a {@link Sample} is tried; -Dgluesmith.full tries them all.
 */
class FaultSweepIT extends EndToEnd {
    private static final int SHARE = 3;

    /** The lake as "path ETag", and the tables' definitions. */
    private record State(List<String> files, List<String> tables) {}

    private final Map<String, byte[]> contents = new HashMap<>();

    FaultSweepIT(Deployed stack) {
        super(stack);
    }

    @TestFactory
    Stream<DynamicTest> everyRequestCanFailInEveryWay() {
        // A first run also reads the configuration and creates the databases, which no later one repeats.
        new Run(Engine.CRAWLER).with("", Fault.Kind.REFUSED);
        return Stream.of(Engine.values()).flatMap(engine -> {
            Run undisturbed = new Run(engine);
            List<String> requests = undisturbed.with("", Fault.Kind.REFUSED);
            State expected = undisturbed.state();
            assertThat(jira.comments(undisturbed.ticket))
                    .singleElement()
                    .asString()
                    .contains("1 table created, 1 updated, 2 files moved");

            List<DynamicTest> points = requests.stream()
                    .filter(Sample::isSureToRecur)
                    .sorted()
                    .flatMap(request -> Stream.of(Fault.Kind.values())
                            .map(kind -> DynamicTest.dynamicTest(
                                    engine + " " + kind + " " + request,
                                    () -> survive(new Run(engine), request, kind, expected))))
                    .toList();
            return Sample.of(points, SHARE);
        });
    }

    private void survive(Run run, String request, Fault.Kind kind, State expected) throws InterruptedException {
        assertThat(run.with(request, kind)).as("the requests made").contains(request);

        State between = run.state();
        assertThat(between.files().stream().map(FaultSweepIT::eTag))
                .as("%s", request)
                .containsAll(expected.files().stream().map(FaultSweepIT::eTag).toList());
        assertThat(between.tables()).anyMatch(table -> table.contains("SCHEMA_users"));
        List<String> comments = jira.comments(run.ticket);
        assertThat(comments).as("%s %s", kind, request).hasSize(1);
        if (comments.get(0).startsWith("Synced") || jira.status(run.ticket).equals("Executed")) {
            assertThat(between)
                    .as("what was called a success after %s %s", kind, request)
                    .isEqualTo(expected);
        }

        // A run that failed while it waited has left its crawl going, and the next would be turned down as busy.
        aws.crawler(Configuration.read(stack.configuration, JiraSettings.SECTION, RegistrarSettings.SECTION)
                        .targets()
                        .get(0)
                        .crawler(run.name)
                        .name())
                .await(CrawlerPhase.IDLE);
        stack.sandbox.settle(stack.sandbox
                .workflow()
                .start(stack.sandbox.latestFor(run.ticket).describe().input()));

        assertThat(run.state()).as("%s %s", kind, request).isEqualTo(expected);
        assertThat(jira.comments(run.ticket))
                .hasSize(2)
                .last()
                .asString()
                .startsWith("Synced")
                .doesNotContain("conflict");
        String answer = jira.comments(run.ticket).get(1);
        if (between.files().size() > expected.files().size()) {
            assertThat(answer).contains(", 1 warning.", "are copies of one file");
        } else {
            assertThat(answer).doesNotContain("warning");
        }
        assertThat(jira.status(run.ticket)).isEqualTo("Executed");
    }

    private static String eTag(String file) {
        return file.substring(file.indexOf(' '));
    }

    /** A schema of its own, with users published once already. */
    private final class Run {
        private final String name = SharedAws.unique("sweep") + "x";
        private final Engine engine;
        private String ticket;

        Run(Engine engine) {
            this.engine = engine;
            write("users/" + changeFile(TODAY.minusDays(2)), "SELECT 1 AS id");
            assertThat(Programs.gluesmith(
                                    aws,
                                    "sync",
                                    "--config",
                                    stack.configuration.toString(),
                                    "--environment",
                                    "prod",
                                    "--region",
                                    "ap-south-1",
                                    "--schema",
                                    name,
                                    "--engine",
                                    "direct")
                            .exitCode())
                    .isZero();
            write("users/LOAD00000001.parquet", "SELECT 2 AS id");
            write("users/" + changeFile(TODAY.minusDays(1)), "SELECT 3 AS id, 'gold' AS tier");
            write("orders/LOAD00000001.parquet", "SELECT 4 AS id");
        }

        private void write(String path, String select) {
            stack.lake.put(
                    "prod/" + name + "/" + path,
                    contents.computeIfAbsent(select, aws.duckDb()::parquet),
                    LOADED.atStartOfDay().toInstant(ZoneOffset.UTC));
        }

        List<String> with(String request, Fault.Kind kind) {
            Set<String> callers = WorkflowNames.STEPS.stream()
                    .map(step -> stack.function(step).accessKey())
                    .collect(toSet());
            UnaryOperator<String> generalize =
                    text -> Sample.withoutIds(text.replace(name, "SCHEMA").replaceAll("DATA-\\d+", "TICKET"));
            try (Fault fault = new Fault(aws, Optional.of(jira), callers, generalize, request, kind)) {
                ticket = jira.fileTicket(Map.of(
                        JiraStandIn.ENVIRONMENT_FIELD,
                        "prod",
                        JiraStandIn.REGION_FIELD,
                        "ap-south-1",
                        JiraStandIn.SCHEMA_FIELD,
                        name,
                        JiraStandIn.ENGINE_FIELD,
                        engine.label()));
                stack.sandbox.settle(stack.sandbox.latestFor(ticket));
                return fault.requests();
            }
        }

        State state() {
            return new State(
                    aws
                            .s3()
                            .listObjectsV2(list -> list.bucket(Deployed.BUCKET).prefix("prod/" + name + "/"))
                            .contents()
                            .stream()
                            .map(object -> object.key().replace(name, "SCHEMA") + " " + object.eTag())
                            .toList(),
                    GlueTables.startingWith(aws.glue(), "lake", name)
                            .map(table -> GlueTables.inputOf(table).toString().replace(name, "SCHEMA"))
                            .toList());
        }
    }
}
