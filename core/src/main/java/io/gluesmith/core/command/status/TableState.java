package io.gluesmith.core.command.status;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How a table is doing, the most pressing first. */
public enum TableState {
    FAILED,
    CONFLICT,
    UNPUBLISHED,
    /** A sync has work to do. */
    BEHIND,
    /** No file has come lately. */
    STALE,
    OK;

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
