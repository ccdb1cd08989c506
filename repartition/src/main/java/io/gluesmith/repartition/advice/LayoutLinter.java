package io.gluesmith.repartition.advice;

import io.gluesmith.core.model.pattern.Granularity;
import io.gluesmith.core.model.pattern.PartitionPattern;
import io.gluesmith.core.model.pattern.PatternPart;
import io.gluesmith.core.model.schema.Column;
import io.gluesmith.core.model.text.Words;
import io.gluesmith.core.read.parquet.ColumnStatistics;
import io.gluesmith.core.read.parquet.FileStatistics;
import io.gluesmith.repartition.advice.LayoutProblem.Basis;
import io.gluesmith.repartition.advice.LayoutProblem.Rule;
import io.gluesmith.repartition.pattern.KeyType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Judges a proposed layout. */
public final class LayoutLinter {
    /** Hive's default cap on partitions. */
    private static final int MANY_VALUES = 1000;

    /** With fewer rows than this, even a country can be different in each. */
    private static final int TELLING_ROWS = 100;

    private LayoutLinter() {}

    /** With no table to look at, it goes by the pattern and its names. */
    public static List<LayoutProblem> judge(PartitionPattern pattern) {
        return judge(pattern, new TableSample(List.of(), List.of(), List.of()));
    }

    static List<LayoutProblem> judge(PartitionPattern pattern, TableSample sample) {
        List<LayoutProblem> findings = new ArrayList<>();
        for (String name : pattern.columns()) {
            Optional<Column> column = sample.columns().stream()
                    .filter(found -> found.name().equals(name))
                    .findFirst();
            List<PatternPart.Placeholder> uses = pattern.placeholders().stream()
                    .filter(part -> part.column().equals(Optional.of(name)))
                    .toList();
            if (sample.changes(name)) {
                findings.add(
                        new LayoutProblem(
                                Rule.CHANGING_KEY,
                                Basis.ASSUMED,
                                name
                                        + " seems to change for a row, which puts one primary key in several partitions. Use a time of creation."));
            }
            if (uses.stream().anyMatch(part -> part.granularity().isEmpty())) {
                nearlyUnique(name, column, sample).ifPresent(findings::add);
            }
            column.flatMap(found -> unusable(found, uses, sample)).ifPresent(findings::add);
        }
        splitDates(pattern)
                .forEach(date -> findings.add(new LayoutProblem(
                        Rule.SPLIT_DATE,
                        Basis.MEASURED,
                        "The date of %s is split over several keys, so a range of dates takes several predicates. Use one folder, such as dt=2020-12-01."
                                .formatted(date))));
        return findings;
    }

    private static Optional<LayoutProblem> unusable(
            Column column, List<PatternPart.Placeholder> uses, TableSample sample) {
        if (KeyType.of(column.type()) == KeyType.UNUSABLE) {
            return Optional.of(new LayoutProblem(
                    Rule.UNUSABLE_KEY,
                    Basis.MEASURED,
                    column.name() + " is of type " + column.type()
                            + ", which cannot name a folder. Choose another column."));
        }
        if (uses.stream().anyMatch(part -> part.granularity().isPresent())
                && TimeColumnCandidate.timeIn(column, sample).isEmpty()) {
            return Optional.of(new LayoutProblem(
                    Rule.UNUSABLE_KEY,
                    Basis.ASSUMED,
                    column.name()
                            + " does not seem to hold times, so it cannot take a granularity. Choose a time column."));
        }
        return Optional.empty();
    }

    /** A date is split by granularities, or by columns that each hold a part of it. */
    private static Stream<String> splitDates(PartitionPattern pattern) {
        Stream<String> byGranularity = pattern.placeholders().stream()
                .map(PatternPart.Placeholder::column)
                .distinct()
                .filter(column -> isSplit(pattern, column))
                .map(column -> column.orElse("now()"));
        List<String> parts = pattern.keys().stream()
                .flatMap(key -> key.placeholders().stream()
                        .filter(part -> part.granularity().isEmpty())
                        .flatMap(part -> part.column().stream())
                        .filter(ColumnNameHints::isPartOfDate)
                        .limit(1))
                .toList();
        return Stream.concat(byGranularity, parts.size() > 1 ? Stream.of(String.join(" and ", parts)) : Stream.empty());
    }

    /** An hour beneath a whole date does no harm. */
    private static boolean isSplit(PartitionPattern pattern, Optional<String> column) {
        return pattern.keys().stream()
                        .filter(key -> Stream.of(Granularity.values())
                                .anyMatch(part -> part != Granularity.HOUR && key.takes(column, part)))
                        .count()
                > 1;
    }

    private static Optional<LayoutProblem> nearlyUnique(String name, Optional<Column> column, TableSample sample) {
        ColumnStatistics noted = sample.column(name);
        Optional<KeyType> type = column.map(found -> KeyType.of(found.type()));
        Optional<FileStatistics> telling = sample.files()
                .filter(file -> file.column(name).distinct() > MANY_VALUES
                        || (file.rows() >= TELLING_ROWS && file.column(name).distinct() * 2 > file.rows()))
                .findFirst();
        if (telling.isPresent()) {
            return tooMany(
                    name,
                    Basis.MEASURED,
                    "has %s in a file of %s"
                            .formatted(
                                    Words.count(telling.get().column(name).distinct(), "value"),
                                    Words.count(telling.get().rows(), "row")));
        }
        if (type.equals(Optional.of(KeyType.TIMESTAMP))
                || noted.texts()
                        .filter(bounds -> bounds.max().matches("(?s)\\d{4}-\\d\\d-\\d\\d[ T]\\d\\d:.*"))
                        .isPresent()) {
            return tooMany(name, Basis.MEASURED, "is a timestamp, used without a granularity");
        }
        if (sample.rows() >= TELLING_ROWS
                && sample.files().allMatch(file -> file.column(name).distinct() > 0)) {
            return Optional.empty();
        }
        if (type.equals(Optional.of(KeyType.WHOLE_NUMBER)) && noted.numbers().isPresent()) {
            ColumnStatistics.Bounds<Long> bounds = noted.numbers().get();
            double span = (double) bounds.max() - bounds.min() + 1;
            if (span > MANY_VALUES || (sample.rows() >= TELLING_ROWS && span * 2 > sample.rows())) {
                return tooMany(name, Basis.ASSUMED, "runs from " + bounds.min() + " to " + bounds.max());
            }
            if (sample.rows() >= TELLING_ROWS) {
                return Optional.empty();
            }
        }
        return ColumnNameHints.isIdentifier(name) || (column.isEmpty() && name.matches(".*(_at|time|timestamp)"))
                ? tooMany(name, Basis.ASSUMED, "is by its name different for most rows")
                : Optional.empty();
    }

    private static Optional<LayoutProblem> tooMany(String name, Basis basis, String evidence) {
        return Optional.of(new LayoutProblem(
                Rule.NEARLY_UNIQUE_KEY,
                basis,
                name + " " + evidence
                        + ". A key that is nearly unique gives a tiny partition for each value. Use a coarser one."));
    }
}
