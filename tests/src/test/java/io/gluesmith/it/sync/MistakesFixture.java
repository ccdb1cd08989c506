package io.gluesmith.it.sync;

import io.gluesmith.it.support.Lake;

/** What {@link MistakesTest} and {@link MistakesIT} share. */
abstract class MistakesFixture<L extends Lake> {
    static final String LOAD = "LOAD00000001.parquet";

    final L lake;

    MistakesFixture(L lake) {
        this.lake = lake;
    }

    void table(String name) {
        lake.parquet("s/" + name + "/" + LOAD, "SELECT 1 AS id");
        lake.parquet("s/" + name + "/" + lake.change(1) + ".parquet", "SELECT 2 AS id");
    }
}
