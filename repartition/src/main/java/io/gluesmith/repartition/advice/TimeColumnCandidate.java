package io.gluesmith.repartition.advice;

import static java.util.Comparator.comparing;

import io.gluesmith.core.model.schema.Column;
import io.gluesmith.core.read.parquet.ColumnStatistics;
import io.gluesmith.repartition.pattern.KeyType;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A column that holds a time and seems to stay the same for a row, so that a row's changes stay together. */
public record TimeColumnCandidate(String column, String reason) {
    private static final Pattern DATE = Pattern.compile("(?s)\\d{4}[-/]\\d\\d[-/]\\d\\d.*");

    /** Times of creation come first. */
    static List<TimeColumnCandidate> in(TableSample sample) {
        return sample.columns().stream()
                .filter(column -> !sample.changes(column.name()))
                .sorted(comparing(column -> !ColumnNameHints.isCreation(column.name())))
                .flatMap(column -> timeIn(column, sample).stream()
                        .map(kind -> new TimeColumnCandidate(
                                column.name(),
                                kind
                                        + (ColumnNameHints.isCreation(column.name())
                                                ? ", named as a time of creation"
                                                : ""))))
                .toList();
    }

    /** The kind of time that a column holds, if any. */
    static Optional<String> timeIn(Column column, TableSample sample) {
        ColumnStatistics noted = sample.column(column.name());
        boolean named = ColumnNameHints.isTime(column.name());
        return Optional.ofNullable(
                switch (KeyType.of(column.type())) {
                    case TIMESTAMP, DATE -> column.type().text();
                    case TEXT ->
                        noted.texts()
                                        .map(bounds -> isDate(bounds.min()) || isDate(bounds.max()))
                                        .orElse(named)
                                ? "time as text"
                                : null;
                    case WHOLE_NUMBER ->
                        named
                                        && noted.numbers()
                                                .map(bounds -> isEpoch(bounds.max()))
                                                .orElse(true)
                                ? "epoch time"
                                : null;
                    case OTHER, UNUSABLE -> null;
                });
    }

    private static boolean isDate(String text) {
        return DATE.matcher(text).matches();
    }

    private static boolean isEpoch(long number) {
        return number >= KeyType.LEAST_LIKELY_EPOCH && number < KeyType.BEYOND_MILLISECONDS;
    }
}
