package io.gluesmith.it.sync;

import io.gluesmith.core.config.Engine;
import io.gluesmith.core.model.report.TableReport;
import io.gluesmith.it.support.Lake;

/** What {@link CsvReadingTest} and {@link CsvReadingIT} share. */
abstract class CsvReadingFixture<L extends Lake> {

    final L lake;

    CsvReadingFixture(L lake) {
        this.lake = lake;
    }

    TableReport sync() {
        return Lake.table(lake.sync(Engine.DIRECT), "s_t");
    }

    void write(String load, String change) {
        lake.text("s/t/LOAD00000001.csv", load);
        lake.text("s/t/" + lake.change(1) + ".csv", change);
    }
}
