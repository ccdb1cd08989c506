package io.gluesmith.core.command.status;

import com.fasterxml.jackson.annotation.JsonValue;
import io.gluesmith.core.model.finding.Cure;
import io.gluesmith.core.model.finding.Finding;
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

    /** The state that a finding puts its table in. */
    static TableState of(Finding finding) {
        return switch (finding.kind()) {
            case NO_TABLE -> UNPUBLISHED;
            case NO_FOLDER, NO_NEW_FILES, LAGGING -> STALE;
            case HELD_COLUMN -> CONFLICT;
            default ->
                switch (finding.severity()) {
                    case ERROR -> FAILED;
                    case CONFLICT -> finding.remedy().runs(Cure.Action.SYNC) ? BEHIND : CONFLICT;
                    case WARNING -> OK;
                };
        };
    }

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
