package io.gluesmith.repartition.advice;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Something wrong with a proposed layout, and whether the footers show it or a name only suggests it. */
public record LayoutProblem(Rule rule, Basis basis, String message) {
    public enum Rule {
        CHANGING_KEY,
        NEARLY_UNIQUE_KEY,
        SPLIT_DATE,
        UNUSABLE_KEY;

        @JsonValue
        String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    public enum Basis {
        MEASURED,
        ASSUMED;

        @JsonValue
        String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
