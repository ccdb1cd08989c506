package io.gluesmith.repartition.run;

import io.gluesmith.core.model.report.RefusedException;
import io.gluesmith.core.model.schema.Column;
import io.gluesmith.core.model.text.Words;
import io.gluesmith.repartition.pattern.PatternPaths;
import io.gluesmith.repartition.sql.PartitionCounts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Judges the source's count before anything is written. */
final class PartitionCountCheck {
    private PartitionCountCheck() {}

    /**
     * Stops a pattern that the data shows to be a mistake.
     *
     * @throws RefusedException for too many partitions, or a granularity on a column that holds no time
     */
    static void requireSound(RepartitionRequest request, PartitionCounts counts) {
        if (counts.partitions() > request.maxPartitions()) {
            throw RefusedException.invalid(String.format(
                    Locale.ROOT,
                    "The pattern gives %s, and the limit is %,d. Choose a coarser key, or raise --max-partitions.",
                    Words.count(counts.partitions(), "partition"),
                    request.maxPartitions()));
        }
        for (PartitionCounts.TimeColumn column : counts.timeColumns()) {
            if (column.values() > 0 && column.convincing() == 0) {
                throw RefusedException.invalid(
                        ("Cannot take a granularity of %s because none of its values is a time. Leave the"
                                        + " granularity empty, or choose a column with times such as 2024-03-01 10:00:00, or epoch seconds or milliseconds.")
                                .formatted(column.name()));
            }
        }
    }

    /** What may come as a surprise, given the rows that earlier runs left in each partition. */
    static List<String> warnings(
            RepartitionRequest request, List<Column> columns, PartitionCounts counts, Map<List<String>, Long> before) {
        List<String> warnings = new ArrayList<>();
        counts.timeColumns().stream()
                .filter(column -> column.parsed() < column.values())
                .forEach(column -> warnings.add("%s holds no time in %s. They go to its default partition."
                        .formatted(column.name(), Words.count(column.values() - column.parsed(), "row"))));
        request.pattern().keys().stream()
                .filter(key -> key.isStatic() && request.where().isEmpty())
                .flatMap(key -> key.label().stream())
                .filter(label ->
                        columns.stream().anyMatch(column -> column.name().equalsIgnoreCase(label)))
                .forEach(label -> warnings.add(
                        "The static key %s labels every row, whatever its column %s holds. Select rows with --where."
                                .formatted(label, label)));
        counts.blankDeletes()
                .forEach((column, deletes) -> warnings.add(
                        "%s is null in %s, since a delete may carry only the primary key. They land apart from the rows that they delete, so a query on one partition still sees those rows."
                                .formatted(column, Words.count(deletes, "delete"))));
        shrinkage(request, counts, before).ifPresent(warnings::add);
        return warnings;
    }

    /** Says so if a partition is to be replaced by one with fewer rows. */
    static Optional<String> shrinkage(
            RepartitionRequest request, PartitionCounts counts, Map<List<String>, Long> before) {
        List<PartitionCounts.Slice> shrunk = counts.slices().stream()
                .filter(slice -> slice.rows() < before.getOrDefault(slice.values(), 0L))
                .toList();
        return shrunk.stream()
                .findFirst()
                .map(first ->
                        "Fewer rows than before go to %s, such as %s, which has %s and gets %s. A partition is replaced whole, so --where must select all of its rows."
                                .formatted(
                                        Words.count(shrunk.size(), "partition"),
                                        request.to().uri() + PatternPaths.of(request.pattern(), first.values()),
                                        Words.count(before.getOrDefault(first.values(), 0L), "row"),
                                        Words.count(first.rows(), "row")));
    }
}
