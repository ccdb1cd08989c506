package io.gluesmith.repartition.advice;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonValue;
import io.gluesmith.core.model.pattern.PartitionPattern;
import java.util.List;
import java.util.Locale;

/** How much time one partition spans, from the finest. */
public enum PartitionSpan {
    DAY,
    MONTH,
    YEAR,
    NONE;

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** One ISO date folder, so that a range of dates is one predicate. */
    String pattern(String column) {
        List<String> parts = switch (this) {
            case DAY -> List.of("YYYY", "MM", "DD");
            case MONTH -> List.of("YYYY", "MM");
            case YEAR -> List.of("YYYY");
            case NONE -> List.of();
        };
        return parts.isEmpty()
                ? ""
                : parts.stream()
                        .map(part -> "{" + PartitionPattern.spell(column) + ",," + part + "}")
                        .collect(joining("-", "dt=", ""));
    }
}
