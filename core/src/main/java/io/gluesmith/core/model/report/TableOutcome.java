package io.gluesmith.core.model.report;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How one table ended, the most pressing first. */
public enum TableOutcome {
    FAILED,
    CONFLICT,
    CREATED,
    UPDATED,
    SKIPPED,
    UNCHANGED;

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** As it follows a count of tables. */
    public String describe(boolean dryRun) {
        return switch (this) {
            case CONFLICT -> "in conflict";
            case CREATED -> dryRun ? "to create" : "created";
            case UPDATED -> dryRun ? "to update" : "updated";
            case FAILED, SKIPPED, UNCHANGED -> label();
        };
    }
}
