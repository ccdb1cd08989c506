package io.gluesmith.it.undo;

import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.config.Engine;
import io.gluesmith.core.model.report.Outcome;
import io.gluesmith.it.support.LakeState;
import io.gluesmith.it.support.Programs;
import io.gluesmith.it.support.Sample;
import io.gluesmith.it.support.SharedAws;
import io.gluesmith.it.support.TestLake;
import io.gluesmith.sandbox.aws.LocalAws;
import io.gluesmith.testkit.faults.Fault;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.ExtendWith;

/** Cuts a sync or an undo off at each of its requests, and then undoes. -Dgluesmith.full tries every request. */
@ExtendWith(SharedAws.class)
class UndoFaultSweepIT {
    private static final int SHARE = 3;

    private final LocalAws aws;

    UndoFaultSweepIT(LocalAws aws) {
        this.aws = aws;
    }

    @TestFactory
    Stream<DynamicTest> whateverFailsNoFileIsLostAndUndoRestoresTheRest() {
        return Stream.of("sync", "undo")
                .flatMap(command -> Sample.of(
                        new Run(command)
                                .failing("", Fault.Kind.REFUSED).stream()
                                        .sorted()
                                        .flatMap(request -> Stream.of(Fault.Kind.values())
                                                .map(kind -> DynamicTest.dynamicTest(
                                                        command + " " + kind + " " + request,
                                                        () -> survive(new Run(command), request, kind))))
                                        .toList(),
                        SHARE));
    }

    private void survive(Run run, String request, Fault.Kind kind) {
        assertThat(run.failing(request, kind)).contains(request);
        assertThat(LakeState.of(run.lake).files().values())
                .containsAll(run.before.files().values());
        // A killed run's lock would be waited out, which a test of its own shows.
        run.lake.writer.deleteAll("_gluesmith/locks/");

        boolean unrecorded = run.result.out().contains("not wholly in the history");
        List<String> ids = run.lake
                .run("history", "--schema", "s", "--json")
                .json()
                .path("runs")
                .valueStream()
                .filter(each -> each.path("command").asText().equals("sync"))
                .map(each -> each.path("id").asText())
                .toList();
        if (ids.size() > 1) {
            Programs.Result undo = run.lake.run("undo", "--schema", "s", "--run", ids.get(0));
            assertThat(undo.exitCode()).as("%s", undo).isZero();
        }
        if (run.command.equals("undo") || !unrecorded || kind != Fault.Kind.REFUSED) {
            assertThat(LakeState.of(run.lake)).isEqualTo(run.before);
        }
        assertThat(run.lake.sync(Engine.DIRECT).outcome()).isEqualTo(Outcome.OK);
        assertThat(run.lake.run("audit", "--schema", "s").exitCode()).isZero();
    }

    /** A lake whose next sync moves two files, creates one table and updates another. */
    private final class Run {
        final TestLake lake = new TestLake(aws);
        final String command;
        final LakeState before;
        Programs.Result result;

        Run(String command) {
            this.command = command;
            lake.parquet("s/users/" + lake.change(2) + ".parquet", "SELECT 1 AS id");
            lake.sync(Engine.DIRECT);
            lake.parquet("s/users/LOAD00000001.parquet", "SELECT 2 AS id");
            lake.parquet("s/users/" + lake.change(1) + ".parquet", "SELECT 3 AS id, 'gold' AS tier");
            lake.parquet("s/orders/LOAD00000001.parquet", "SELECT 4 AS id");
            before = LakeState.of(lake);
            if (command.equals("undo")) {
                lake.sync(Engine.DIRECT);
            }
        }

        List<String> failing(String request, Fault.Kind kind) {
            try (Fault fault = new Fault(
                    aws,
                    Optional.empty(),
                    Set.of(lake.name),
                    text -> Sample.withoutIds(text.replace(lake.name, "LAKE")),
                    request,
                    kind)) {
                result = lake.run(command, "--schema", "s");
                return fault.requests().stream().filter(Sample::isSureToRecur).toList();
            }
        }
    }
}
