package io.gluesmith.core.model.report;

import static java.util.function.Predicate.not;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.stream.Stream;

/**
 * What planning has to say about a table, beside its changes. Nothing is said twice.
 *
 * @param conflicts what someone must put right
 * @param unread whether files are left that no sync has read
 * @param usedExclusions the patterns of excludeColumns that match a column
 */
public record Findings(
        List<String> conflicts,
        List<String> warnings,
        boolean unread,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> usedExclusions) {

    public static final Findings NONE = new Findings(List.of(), List.of());

    public Findings {
        conflicts = conflicts.stream().distinct().toList();
        warnings = warnings.stream().distinct().filter(not(conflicts::contains)).toList();
    }

    public Findings(List<String> conflicts, List<String> warnings) {
        this(conflicts, warnings, false);
    }

    public Findings(List<String> conflicts, List<String> warnings, boolean unread) {
        this(conflicts, warnings, unread, List.of());
    }

    public static Findings ofExclusions(List<String> used) {
        return new Findings(List.of(), List.of(), false, used);
    }

    public static Findings ofConflicts(List<String> conflicts) {
        return new Findings(conflicts, List.of());
    }

    public static Findings ofWarnings(List<String> warnings) {
        return new Findings(List.of(), warnings);
    }

    public Findings plus(Findings other) {
        return new Findings(
                Stream.concat(conflicts.stream(), other.conflicts.stream()).toList(),
                Stream.concat(warnings.stream(), other.warnings.stream()).toList(),
                unread || other.unread,
                Stream.concat(usedExclusions.stream(), other.usedExclusions.stream())
                        .distinct()
                        .toList());
    }
}
