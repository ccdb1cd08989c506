package io.gluesmith.core.command.audit;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;

/**
 * One reason why queries miss or misread something. Its JSON form is public.
 *
 * @param count of files; for an empty range, of empty partitions
 * @param examples a few of the files' keys
 */
public record Finding(Kind kind, String problem, long count, long bytes, List<String> examples, String cure) {
    Finding withCure(String other) {
        return new Finding(kind, problem, count, bytes, examples, other);
    }

    public enum Kind {
        NO_TABLE,
        NO_FOLDER,
        MISSING_TEMPLATE,
        BROKEN_PROJECTION,
        LOAD_IN_ROOT,
        OUTSIDE_RANGE,
        OUTSIDE_LAYOUT,
        OUTSIDE_TEMPLATE,
        UNREGISTERED_PARTITION,
        NESTED_PARTITION,
        HIDDEN_FILE,
        ARCHIVED,
        UNREADABLE_FILE,
        UNREADABLE_TYPE,
        MISSING_COLUMN,
        MISREAD_CSV,
        REPEATED_LOAD,
        REPEATED_CHANGE,
        CHANGED_MEANWHILE,
        EMPTY_RANGE;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
