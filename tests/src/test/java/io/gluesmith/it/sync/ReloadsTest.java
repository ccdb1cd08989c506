package io.gluesmith.it.sync;

import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.it.memory.InMemoryLake;
import io.gluesmith.it.support.Programs;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Tables that were loaded more than once, and gluesmith retire. */
class ReloadsTest extends ReloadsFixture<InMemoryLake> {

    ReloadsTest() {
        super(new InMemoryLake());
    }

    @Test
    void removingOnlyTheNamesakeLeavesTheConflict() {
        reloadWithOneFileOfThree();
        sync();
        lake.s3.deleteObject(delete -> delete.bucket(lake.name).key("s/t/" + old(1)));

        assertThat(sync().conflicts()).singleElement().asString().contains(old(2), old(3));
        assertThat(lake.run("audit", "--schema", "s").exitCode()).isEqualTo(3);
    }

    @Test
    void keepLoadsEndsTheConflictAndForbidsRetiring() {
        reloadWithOneFileOfThree();
        lake.configure("tables: {s/t: {keepLoads: true}}");

        assertThat(sync().conflicts()).isEmpty();
        assertThat(lake.run("audit", "--schema", "s").exitCode()).isZero();
        assertThat(retire().exitCode()).isEqualTo(2);
    }

    @Test
    void aFileThatWasOnlyRestoredRetiresNothing() {
        load("LOAD00000001", 1, lake.noon(30));
        load("LOAD00000002", 2, lake.noon(30));
        sync();
        load("LOAD00000001", 1, lake.noon(1));
        List<String> before = lake.keys();

        Programs.Result result = retire();

        assertThat(result.exitCode()).isEqualTo(3);
        assertThat(result.out()).contains("not certain", "only copy");
        assertThat(lake.keys()).isEqualTo(before);
    }

    @Test
    void inACopiedLakeTheRowsOwnTimesTellTheLoadsApart() {
        lake.configure("timestampColumn: ts");
        lake.parquet("s/t/LOAD00000001.parquet", "SELECT '2024-02-01 10:00:00.000000' AS ts");
        lake.parquet("s/t/LOAD00000002.parquet", "SELECT '2024-01-01 10:00:00.000000' AS ts");

        assertThat(sync().conflicts())
                .singleElement()
                .asString()
                .contains("1 file (LOAD00000002.parquet)", "gluesmith retire");
    }
}
