package io.gluesmith.repartition.pattern;

import io.gluesmith.core.model.pattern.PartitionPattern;
import io.gluesmith.core.model.pattern.PatternPart;
import io.gluesmith.core.model.report.RefusedException;
import io.gluesmith.core.model.schema.Column;
import io.gluesmith.core.model.schema.HiveType;
import java.util.Collection;

/** What a column's type allows a placeholder to do with it. */
public enum KeyType {
    TIMESTAMP,
    DATE,
    /** It may hold a time as text. */
    TEXT,
    /** It may hold epoch seconds or milliseconds. */
    WHOLE_NUMBER,
    /** Only its value can name a folder. */
    OTHER,
    UNUSABLE;

    /** Smaller numbers are within about three years of 1970 as epoch seconds, and far likelier to be ids. */
    public static final long LEAST_LIKELY_EPOCH = 100_000_000L;

    /** As seconds this would be the year 5138, and as milliseconds it is 1973. */
    public static final long LEAST_MILLISECONDS = 1000 * LEAST_LIKELY_EPOCH;

    public static final long BEYOND_MILLISECONDS = 1000 * LEAST_MILLISECONDS;

    public static KeyType of(HiveType type) {
        return switch (type.text().replaceFirst("(?s)[(<].*", "")) {
            case "timestamp" -> TIMESTAMP;
            case "date" -> DATE;
            case "string", "varchar", "char" -> TEXT;
            case "int", "bigint" -> WHOLE_NUMBER;
            case "decimal" -> type.text().endsWith(",0)") ? WHOLE_NUMBER : OTHER;
            case "boolean", "tinyint", "smallint", "float", "double" -> OTHER;
            default -> UNUSABLE;
        };
    }

    /**
     * Checks a pattern's placeholders against a table's columns.
     *
     * @throws RefusedException for a column that is missing, or whose type cannot serve
     */
    public static void requireFits(PartitionPattern pattern, Collection<Column> table) {
        for (PatternPart.Placeholder part : pattern.placeholders()) {
            part.column().ifPresent(name -> {
                Column column = table.stream()
                        .filter(candidate -> candidate.name().equals(name))
                        .findFirst()
                        .orElseThrow(() -> RefusedException.badChoice(
                                "column",
                                part.column(),
                                table.stream().map(Column::name).toList()));
                requireFits(part, column);
            });
        }
    }

    private static void requireFits(PatternPart.Placeholder part, Column column) {
        KeyType type = KeyType.of(column.type());
        if (type == KeyType.UNUSABLE) {
            throw RefusedException.invalid(
                    "Cannot partition by %s because a folder cannot be named after its type, %s. Choose another column."
                            .formatted(column.name(), column.type()));
        }
        if (part.granularity().isPresent() && type == KeyType.OTHER) {
            throw RefusedException.invalid(
                    ("Cannot take the %s of %s because its type, %s, holds no time. Leave the granularity"
                                    + " empty, or choose a timestamp, a date, or a time as text or as epoch seconds or milliseconds.")
                            .formatted(part.granularity().get().label(), column.name(), column.type()));
        }
    }
}
