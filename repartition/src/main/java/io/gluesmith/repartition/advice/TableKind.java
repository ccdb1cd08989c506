package io.gluesmith.repartition.advice;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Facts are many, keep coming and are read by date. Dimensions are few, mostly updated and read whole. */
public enum TableKind {
    FACT,
    DIMENSION;

    @JsonValue
    String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
