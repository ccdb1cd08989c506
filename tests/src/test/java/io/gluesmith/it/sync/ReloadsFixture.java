package io.gluesmith.it.sync;

import io.gluesmith.core.config.Engine;
import io.gluesmith.core.model.report.TableReport;
import io.gluesmith.it.support.Lake;
import io.gluesmith.it.support.Programs;
import java.time.Instant;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What {@link ReloadsTest} and {@link ReloadsIT} share. */
abstract class ReloadsFixture<L extends Lake> {

    final L lake;

    ReloadsFixture(L lake) {
        this.lake = lake;
    }

    void reloadWithOneFileOfThree() {
        lake.parquet("s/t/" + lake.change(2) + ".parquet", "SELECT 0 AS id");
        IntStream.of(1, 2, 3)
                .forEach(counter ->
                        load("LOAD0000000" + counter, counter, lake.noon(3).plusSeconds(counter)));
        sync();
        load("LOAD00000001", 10, lake.noon(1));
    }

    String old(int counter) {
        return lake.folder(3) + "/LOAD0000000" + counter + ".parquet";
    }

    void load(String name, int id, Instant time) {
        lake.writer.putParquet("s/t/" + name + ".parquet", "SELECT " + id + " AS id", time);
    }

    TableReport sync() {
        return lake.sync(Engine.DIRECT).tables().get(0);
    }

    Programs.Result retire(String... more) {
        return lake.run(
                "retire",
                Stream.concat(Stream.of("--schema", "s", "--table", "t"), Stream.of(more))
                        .toArray(String[]::new));
    }
}
