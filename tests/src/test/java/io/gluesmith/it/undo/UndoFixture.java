package io.gluesmith.it.undo;

import io.gluesmith.it.support.Lake;
import io.gluesmith.it.support.Programs;
import java.util.stream.Stream;

/** What {@link UndoTest} and {@link UndoIT} share. */
abstract class UndoFixture<L extends Lake> {
    static final String LOAD = "s/t/LOAD00000001.parquet";

    final L lake;

    UndoFixture(L lake) {
        this.lake = lake;
        lake.parquet(LOAD, "SELECT 1 AS id");
        lake.parquet("s/t/" + lake.change(2) + ".parquet", "SELECT 2 AS id");
    }

    void addColumn() {
        lake.parquet("s/t/" + lake.change(1) + ".parquet", "SELECT 3 AS id, 'gold' AS tier");
    }

    Programs.Result undo(String... more) {
        return onSchema("undo", more);
    }

    Programs.Result history(String... more) {
        return onSchema("history", more);
    }

    Programs.Result onSchema(String command, String... more) {
        return lake.run(
                command,
                Stream.concat(Stream.of("--schema", "s"), Stream.of(more)).toArray(String[]::new));
    }
}
