package io.gluesmith.core.read.parquet;

import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a writer chose to note of a column. Any of it may be missing, so it is a hint and never a proof.
 *
 * @param numbers the bounds of a column that is stored as integers, as dates and timestamps are too
 * @param texts the bounds of a column that is stored as bytes, cut short
 * @param distinct the most distinct values in any one row group, or 0
 */
public record ColumnStatistics(Optional<Bounds<Long>> numbers, Optional<Bounds<String>> texts, long distinct) {
    public static final ColumnStatistics UNKNOWN = new ColumnStatistics(Optional.empty(), Optional.empty(), 0);

    public record Bounds<T extends Comparable<T>>(T min, T max) {
        Bounds<T> plus(Bounds<T> other) {
            return new Bounds<>(
                    min.compareTo(other.min) <= 0 ? min : other.min, max.compareTo(other.max) >= 0 ? max : other.max);
        }
    }

    public ColumnStatistics plus(ColumnStatistics other) {
        return new ColumnStatistics(
                Stream.concat(numbers.stream(), other.numbers.stream()).reduce(Bounds::plus),
                Stream.concat(texts.stream(), other.texts.stream()).reduce(Bounds::plus),
                Math.max(distinct, other.distinct));
    }
}
