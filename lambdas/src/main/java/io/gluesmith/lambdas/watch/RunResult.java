package io.gluesmith.lambdas.watch;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.report.Outcome;
import io.gluesmith.core.model.report.Report;
import io.gluesmith.core.model.report.TableReport;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * How a run left the tables that it came to, by their folders.
 *
 * @param wentThrough whether it came to all that it was asked for
 * @param loading those that it left because a full load was in progress
 * @param unfinished those that failed, or still have unread files
 */
record RunResult(
        Outcome outcome, boolean wentThrough, Set<String> finished, Set<String> loading, Set<String> unfinished) {
    /** For an execution that left no report. */
    static final RunResult UNKNOWN = new RunResult(Outcome.FAILED, false, Set.of(), Set.of(), Set.of());

    static RunResult of(Report report, S3Folder schema) {
        Function<Predicate<TableReport>, Set<String>> folders = which -> report.tables().stream()
                .filter(which)
                .map(table -> S3Folder.of(table.location()))
                .filter(location -> location.parent().equals(Optional.of(schema)))
                .map(S3Folder::name)
                .collect(toSet());
        Predicate<TableReport> unfinished = table -> table.error().isPresent() || table.unread();
        return new RunResult(
                report.outcome(),
                report.error().isEmpty(),
                folders.apply(not(unfinished.or(TableReport::awaitsLoad))),
                folders.apply(TableReport::awaitsLoad),
                folders.apply(unfinished));
    }
}
