package io.gluesmith.core.model.finding;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How much a finding matters, the most first. */
public enum Severity {
    /** The table could not be dealt with. */
    ERROR,
    /** Queries give wrong results until someone acts. */
    CONFLICT,
    WARNING;

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
