package io.gluesmith.it.undo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.config.Engine;
import io.gluesmith.core.model.report.Outcome;
import io.gluesmith.core.model.report.Report;
import io.gluesmith.it.memory.Call;
import io.gluesmith.it.memory.InMemoryLake;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** An undo takes the full load back to the root after a sync has seen it in its date folder. */
class UndoDuringSyncTest {
    private final InMemoryLake lake = new InMemoryLake();
    private final AtomicBoolean undone = new AtomicBoolean();

    UndoDuringSyncTest() {
        lake.parquet("s/t/LOAD00000001.parquet", "SELECT 1 AS id");
        lake.parquet("s/t/" + lake.change(2) + ".parquet", "SELECT 2 AS id");
        lake.sync(Engine.DIRECT);
        lake.parquet("s/t/LOAD00000002.parquet", "SELECT 3 AS id, 'gold' AS tier");
    }

    @Test
    void aSyncThatHadToWaitForTheLockSurveysAgainAndHidesNothing() {
        String claim = "_gluesmith/locks/s/undo.json";
        lake.writer.put(claim, "{\"version\": 1, \"renewals\": 0}".getBytes(UTF_8), Instant.now());

        syncWithAnUndoBefore(
                call -> call.operation().equals("DeleteObject") && call.key().equals(claim));

        assertThat(lake.keys()).hasSize(3).noneMatch(key -> key.startsWith("s/t/LOAD"));
    }

    @Test
    void aSyncWhoseTableWasDroppedMeanwhileDoesNotPublishWhatItSawBefore() {
        Report report = syncWithAnUndoBefore(
                call -> call.operation().equals("PutObject") && call.key().startsWith("_gluesmith/locks/"));

        assertThat(report.tables().get(0).error())
                .hasValue(
                        "Cannot publish s_t because another run has dropped it or changed its layout, and may have moved its files. Sync again.");
        assertThat(lake.published("s_t")).isEmpty();
        assertThat(lake.sync(Engine.DIRECT).outcome()).isEqualTo(Outcome.OK);
    }

    private Report syncWithAnUndoBefore(Predicate<Call> moment) {
        Report report = lake.intercepting(
                call -> {
                    if (moment.test(call) && !undone.getAndSet(true)) {
                        assertThat(lake.run("undo", "--schema", "s").exitCode()).isZero();
                    }
                    return call.send();
                },
                () -> lake.sync(Engine.DIRECT));
        assertThat(undone).isTrue();
        return report;
    }
}
