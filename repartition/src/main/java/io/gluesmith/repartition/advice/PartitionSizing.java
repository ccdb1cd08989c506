package io.gluesmith.repartition.advice;

import static java.util.Comparator.comparingLong;

import java.util.Collections;
import java.util.List;

/** Hudi's arithmetic: the best granularity has the fewest buckets being written at once, the finer on a tie. */
public record PartitionSizing(PartitionSpan recommended, List<Choice> options) {
    static final long BUCKET_BYTES = 2_000_000_000L;

    /** The buckets that one partition needs, and those that updates keep writing to. */
    public record Choice(PartitionSpan granularity, long buckets, long bucketsWritten) {}

    public static PartitionSizing of(long dailyBytes, long peakDailyBytes, int updateDays) {
        List<Choice> options = List.of(
                choice(PartitionSpan.DAY, 1, peakDailyBytes, updateDays),
                choice(PartitionSpan.MONTH, 30, 30 * dailyBytes, updateDays),
                choice(PartitionSpan.YEAR, 365, 365 * dailyBytes, updateDays));
        Choice best =
                Collections.min(options, comparingLong(Choice::bucketsWritten).thenComparing(Choice::granularity));
        return new PartitionSizing(best.granularity(), options);
    }

    private static Choice choice(PartitionSpan grain, int days, long bytes, int updateDays) {
        long buckets = needed(bytes, BUCKET_BYTES);
        return new Choice(grain, buckets, buckets * needed(updateDays, days));
    }

    /** Even a table that barely grows, and is never updated, writes to one bucket of one partition. */
    private static long needed(long amount, long each) {
        return Math.max(1, (amount + each - 1) / each);
    }
}
