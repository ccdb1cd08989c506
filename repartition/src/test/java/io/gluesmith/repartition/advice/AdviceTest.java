package io.gluesmith.repartition.advice;

import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.model.pattern.PartitionPattern;
import io.gluesmith.core.read.dms.DmsFileNaming;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class AdviceTest {
    private static final long GB = 1_000_000_000L;
    private static final LocalDate DAY = LocalDate.of(2025, 3, 1);

    @Test
    void prefersTheFinerGranularityOnATie() {
        assertThat(PartitionSizing.of(1, 1, 0).recommended()).isEqualTo(PartitionSpan.DAY);
        assertThat(PartitionSizing.of(1, 1, 30).recommended()).isEqualTo(PartitionSpan.MONTH);
        assertThat(PartitionSizing.of(1, 1, 31).recommended()).isEqualTo(PartitionSpan.YEAR);
    }

    @Test
    void roundsBucketsUpOnlyPastAWholeOne() {
        assertThat(PartitionSizing.of(GB / 5, 2 * GB, 1).options())
                .map(PartitionSizing.Choice::buckets)
                .containsExactly(1L, 3L, 37L);
    }

    @Test
    void countsEmptyDaysInTheMeanAndShowsThemAsDots() {
        TableGrowth growth = TableGrowth.of(
                        new TreeMap<>(Map.of(DAY, 100L, DAY.plusDays(2), 800L, DAY.plusDays(3), 300L)))
                .orElseThrow();

        assertThat(growth.sparkline()).isEqualTo("▁·█▃");
        assertThat(List.of(growth.dailyBytes(), growth.peakDailyBytes())).containsExactly(300L, 800L);
    }

    @Test
    void looksOnlyAtTheLast90DaysOfChanges() {
        TableGrowth growth = TableGrowth.of(new TreeMap<>(Map.of(DAY, GB, DAY.plusDays(90), 900L)))
                .orElseThrow();

        assertThat(growth.dailyBytes()).isEqualTo(10);
        assertThat(growth.sparkline()).isEqualTo("·".repeat(29) + "█");
    }

    @Test
    void takesAFullLoadForSizeAndNotForGrowth() {
        TableMeasures.Builder builder = new TableMeasures.Builder();
        builder.add(
                LakeFile.of(DmsFileNaming.DMS, "2025/03/01/LOAD00000001.parquet", 50 * GB, "", Instant.EPOCH, false));
        builder.add(LakeFile.of(
                DmsFileNaming.DMS, "2025/03/01/20250301-100000000.parquet", 1000, "", Instant.EPOCH, false));
        TableMeasures measures = builder.build();
        TableClassification nature = TableClassification.of(measures, 0);

        assertThat(measures.smallFileShare()).isEqualTo(0.5);
        assertThat(nature)
                .isEqualTo(new TableClassification(
                        TableKind.DIMENSION, "it grows slowly: a year at this pace adds 365.0 kB to its 50.0 GB"));
        assertThat(nature.grain(measures, PartitionSizing.of(1000, 1000, 30))).isEqualTo(PartitionSpan.YEAR);
    }

    @Test
    void judgesAPatternByItsNamesAlone() {
        assertThat(LayoutLinter.judge(PartitionPattern.parse("{status,,}/{order_id,,}/{t,,YYYY}/{t,,MM}")))
                .map(LayoutProblem::rule)
                .containsExactly(
                        LayoutProblem.Rule.CHANGING_KEY,
                        LayoutProblem.Rule.NEARLY_UNIQUE_KEY,
                        LayoutProblem.Rule.SPLIT_DATE);
        assertThat(LayoutLinter.judge(PartitionPattern.parse("year={year,,}/month={month,,}/day={day,,}")))
                .map(LayoutProblem::rule)
                .containsExactly(LayoutProblem.Rule.SPLIT_DATE);
        assertThat(LayoutLinter.judge(PartitionPattern.parse("{year,,}-{month,,}")))
                .isEmpty();
        assertThat(LayoutLinter.judge(PartitionPattern.parse("{t,,YYYY}-{t,,MM}-{t,,DD}/{t,,HH}")))
                .isEmpty();
    }
}
