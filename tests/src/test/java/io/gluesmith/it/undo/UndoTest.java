package io.gluesmith.it.undo;

import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.config.Engine;
import io.gluesmith.core.model.report.Outcome;
import io.gluesmith.it.memory.Call;
import io.gluesmith.it.memory.InMemoryLake;
import io.gluesmith.it.support.LakeState;
import io.gluesmith.it.support.Programs;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UndoTest extends UndoFixture<InMemoryLake> {

    UndoTest() {
        super(new InMemoryLake());
    }

    @Test
    void aFileThatMovesAgainGoesByItsFirstTime() {
        lake.sync(Engine.DIRECT);
        undo();

        lake.sync(Engine.DIRECT);

        assertThat(lake.keys()).hasSize(2).contains("s/t/" + lake.folder(3) + "/LOAD00000001.parquet");
    }

    @Test
    void dryRunsAuditsAndHistoryWriteNothing() {
        lake.sync(Engine.DIRECT);
        addColumn();

        List<String> traffic = lake.operationsDuring(() -> {
            assertThat(undo("--dry-run").out()).contains("dry run", "dropped the table");
            lake.sync(Engine.DIRECT, "--dry-run");
            lake.run("audit", "--schema", "s");
            history();
        });

        assertThat(traffic).noneMatch(Call::isWrite);
    }

    @Test
    void anOlderRunWaitsForTheLaterOneThatBuiltOnIt() {
        String first = lake.sync(Engine.DIRECT).run().orElseThrow();
        addColumn();
        String second = lake.sync(Engine.DIRECT).run().orElseThrow();
        LakeState before = LakeState.of(lake);

        Programs.Result result = undo("--run", first);

        assertThat(result.exitCode()).isEqualTo(3);
        assertThat(result.out()).contains("Run " + second + " has changed the table since. Undo that one first.");
        assertThat(LakeState.of(lake)).isEqualTo(before);
        assertThat(undo("--run", "nonsense").err()).contains("no run nonsense");
    }

    @Test
    void aReloadAtTheOldKeyIsNotOverwritten() {
        lake.sync(Engine.DIRECT);
        lake.writer.putParquet(LOAD, "SELECT 9 AS id", lake.noon(1));
        LakeState before = LakeState.of(lake);

        assertThat(undo().exitCode()).isEqualTo(3);
        assertThat(LakeState.of(lake)).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{\"version\": 1, \"run\" | it is damaged",
                "{\"version\": 1} | it is damaged",
                "null | it is damaged",
                "{\"version\": 2} | Upgrade Gluesmith"
            })
    void anEntryThatCannotBeReadStopsUndoButNotSyncAndStaysAsItIs(String content, String reason) {
        lake.sync(Engine.DIRECT);
        String entry = lake.stateKeys().get(0);
        lake.text(entry, content);

        assertThat(undo())
                .satisfies(result -> assertThat(result.err()).contains(entry, reason))
                .extracting(Programs.Result::exitCode)
                .isEqualTo(1);
        assertThat(history().out()).contains(entry, reason);
        addColumn();
        assertThat(lake.sync(Engine.DIRECT).outcome()).isEqualTo(Outcome.OK);
        assertThat(lake.s3
                        .getObjectAsBytes(get -> get.bucket(lake.name).key(entry))
                        .asUtf8String())
                .isEqualTo(content);
    }
}
