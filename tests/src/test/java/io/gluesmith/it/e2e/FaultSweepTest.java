package io.gluesmith.it.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.gluesmith.core.config.Engine;
import io.gluesmith.it.memory.CallFault;
import io.gluesmith.it.memory.InMemoryLake;
import io.gluesmith.it.memory.InMemoryWorkflow;
import io.gluesmith.it.support.LakeState;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Fails each call that an execution makes to S3 and Glue, in each of three ways, and then runs again. It moves files,
 * creates one table and updates another, under the direct engine. {@link FaultSweepIT} adds the crawler and the ticket.
 */
class FaultSweepTest {
    private static final Map<String, Object> INPUT =
            Map.of("environment", "test", "region", "ap-south-1", "schema", "s", "engine", "direct");

    @TestFactory
    Stream<DynamicTest> everyCallCanFailInEveryWay() {
        Run undisturbed = new Run();
        return CallFault.sweep(
                "workflow",
                none -> assertThat(summaryOf(undisturbed.with(none)))
                        .contains("1 table created, 1 updated, 2 files moved"),
                fault -> survive(new Run(), fault, LakeState.of(undisturbed.lake)));
    }

    private static void survive(Run run, CallFault fault, LakeState expected) {
        InMemoryWorkflow.End end = run.with(fault);

        assertThat(fault.hasStruck()).as("%s", fault).isTrue();
        LakeState between = LakeState.of(run.lake);
        assertThat(between.files().values()).containsAll(expected.files().values());
        assertThat(run.lake.published("s_users")).isPresent();
        if (end.output().isPresent()) {
            assertThat(between).as("what was called a success after %s", fault).isEqualTo(expected);
        }

        InMemoryWorkflow.End again = run.workflow.execute(INPUT, () -> false);
        assertThat(summaryOf(again)).as("%s", fault).startsWith("Synced").doesNotContain("conflict");
        if (between.files().size() > expected.files().size()) {
            assertThat(summaryOf(again)).endsWith(", 1 warning.");
            assertThat(again.output().orElseThrow().toString()).contains("are copies of one file");
        } else {
            assertThat(summaryOf(again)).as("%s", fault).doesNotContain("warning");
        }
        assertThat(LakeState.of(run.lake)).as("%s", fault).isEqualTo(expected);
    }

    private static String summaryOf(InMemoryWorkflow.End end) {
        JsonNode output = end.output().orElseThrow(() -> new AssertionError(end.failure()));
        return output.required("summary").asText();
    }

    /** A lake with users published once already. */
    private static final class Run {
        final InMemoryLake lake = new InMemoryLake();
        final InMemoryWorkflow workflow = new InMemoryWorkflow(
                lake,
                "targets: [{environment: test, region: ap-south-1, lake: 's3://%s/', database: %<s}]"
                        .formatted(lake.name));

        Run() {
            lake.parquet("s/users/" + lake.change(2) + ".parquet", "SELECT 1 AS id");
            lake.sync(Engine.DIRECT);
            lake.parquet("s/users/LOAD00000001.parquet", "SELECT 2 AS id");
            lake.parquet("s/users/" + lake.change(1) + ".parquet", "SELECT 3 AS id, 'gold' AS tier");
            lake.parquet("s/orders/LOAD00000001.parquet", "SELECT 4 AS id");
        }

        InMemoryWorkflow.End with(CallFault fault) {
            return lake.intercepting(fault, () -> workflow.execute(INPUT, fault::revive));
        }
    }
}
