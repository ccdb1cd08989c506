package io.gluesmith.it.sync;

import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.bench.Histories;
import io.gluesmith.core.config.Engine;
import io.gluesmith.core.model.partition.DateFolder;
import io.gluesmith.core.model.partition.DateLayout;
import io.gluesmith.core.model.partition.Layout;
import io.gluesmith.core.model.report.TableReport;
import io.gluesmith.core.model.schema.ColumnChange;
import io.gluesmith.it.memory.Call;
import io.gluesmith.it.memory.InMemoryLake;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a quick scan costs, and what it finds all the same. */
class QuickScanTest {
    private static final int NO_CHANGE = Integer.MAX_VALUE;
    private static final String QUICK = "--scan=quick";

    private final InMemoryLake lake = new InMemoryLake();
    private final Histories histories = new Histories(InMemoryLake.DUCK_DB, lake.writer);

    @ParameterizedTest
    @CsvSource({
        "yyyy/MM/dd, 150",
        "yyyy/MM/dd, 15000",
        "yyyy-MM-dd-HH, 3000",
        "yyyy_MM, 3000",
        "yyyyMMdd, 3000",
        "dd/MM/yyyy, 3000",
        "MM-yyyy-dd, 3000",
        "dt=yyyy-MM-dd, 3000",
        "year=yyyy/month=MM/day=dd, 3000"
    })
    void aTableInOrderCostsAtMostSixteenRequestsAndEndsAsAFullListingWould(String layout, int files) {
        List<String> paths = histories.write("s/t", layout, files, NO_CHANGE);
        DateLayout folders = (DateLayout) Layout.of(layout);

        TableReport table = lake.sync(Engine.DIRECT, QUICK).tables().get(0);
        List<String> again = lake.operationsDuring(() -> lake.sync(Engine.DIRECT, QUICK));

        assertThat(table.changes())
                .singleElement()
                .asString()
                .endsWith(
                        "range " + folders.folderOf(paths.get(0)).orElseThrow().value() + ",NOW+1DAY");
        DateFolder newest = folders.folderOf(paths.get(paths.size() - 1)).orElseThrow();
        assertThat(table.query().orElseThrow())
                .contains(
                        folders.sortsByDate()
                                ? newest.value()
                                : newest.start().toLocalDate().toString());
        assertThat(again).hasSizeLessThanOrEqualTo(16);
        assertThat(again).noneMatch(Call::isWrite);
    }

    @ParameterizedTest
    @CsvSource({
        "yyyy/MM/dd, 150, 1",
        "yyyy/MM/dd, 150, 148",
        "yyyy/MM/dd, 6000, 999",
        "yyyy/MM/dd, 6000, 4321",
        "dd/MM/yyyy, 2500, 1700"
    })
    void findsTheVeryFileWhereAColumnBeginsInLogarithmicallyManyReads(String layout, int files, int firstWide) {
        List<String> paths = histories.write("s/t", layout, files, firstWide);

        List<String> traffic = lake.operationsDuring(() -> assertThat(lake.sync(Engine.DIRECT, QUICK, "--dry-run")
                        .tables()
                        .get(0)
                        .columnChanges())
                .contains(new ColumnChange("tier", Optional.empty(), "string", Optional.of(paths.get(firstWide)))));

        assertThat(traffic).hasSizeLessThan(16 + 2 * (int) (Math.log(files) / Math.log(2)));
    }

    @Test
    void aLoadThatOnlyLacksOpSetsOffNoSearch() {
        histories.write("s/t", "yyyy/MM/dd", 150, NO_CHANGE);

        assertThat(lake.operationsDuring(() -> lake.sync(Engine.DIRECT, QUICK)))
                .filteredOn("GetObject"::equals)
                .hasSize(3);
    }

    @Test
    void onlyAFullScanSeesAChangeThatWasUndone() {
        List<String> paths = histories.write("s/t", "yyyy/MM/dd", 40, NO_CHANGE);
        lake.parquet("s/t/" + paths.get(17), Histories.WIDE);

        assertThat(lake.sync(Engine.DIRECT, QUICK).tables().get(0).columnChanges())
                .extracting(ColumnChange::column)
                .containsExactly("op", "id");
        assertThat(lake.sync(Engine.DIRECT, "--scan", "full").tables().get(0).columnChanges())
                .containsExactly(new ColumnChange("tier", Optional.empty(), "string", Optional.of(paths.get(17))));
    }

    @ParameterizedTest
    @CsvSource({"yyyy/MM/dd", "yyyy-MM-dd", "yyyy_MM_dd", "yyyyMMdd", "dd/MM/yyyy"})
    void filesBeyondTheFirstPageStillMove(String layout) {

        histories.write("s/load", layout, 1200, NO_CHANGE);
        histories.write("s/segment", layout, 1200, NO_CHANGE);
        histories.write("s/root", layout, 1200, NO_CHANGE);
        lake.parquet("s/load/LOAD00000002.parquet", "SELECT 2::BIGINT AS id");
        lake.parquet("s/segment/p_1-a/LOAD00000001.parquet", "SELECT 2::BIGINT AS id");
        lake.parquet("s/root/" + lake.change(2).substring(11) + ".parquet", Histories.NARROW);

        assertThat(lake.sync(Engine.DIRECT, QUICK).tables()).hasSize(3).allMatch(table -> table.movedFileCount() == 1);
    }

    @Test
    void anArchivedStartIsReportedAndTheOldestReadableSchemaStillFound() {
        List<String> paths = histories.write("s/t", "yyyy/MM/dd", 30, NO_CHANGE);
        lake.writer.archive("s/t/" + paths.get(0));
        lake.parquet("s/t/" + paths.get(1), Histories.NARROW + ", 1 AS since_dropped");

        TableReport table = lake.sync(Engine.DIRECT, QUICK).tables().get(0);

        assertThat(table.columnChanges()).extracting(ColumnChange::column).contains("since_dropped");
        assertThat(table.warnings()).singleElement().asString().contains(paths.get(0), "archive");
    }
}
