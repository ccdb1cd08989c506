package io.gluesmith.core.state.problems;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toCollection;

import io.gluesmith.core.model.finding.Finding;
import io.gluesmith.core.model.finding.Findings;
import io.gluesmith.core.model.finding.Severity;
import io.gluesmith.core.model.report.TableOutcome;
import io.gluesmith.core.model.report.TableReport;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The conflicts and failures that runs have left in one schema. Its JSON form is stored. It does no I/O.
 *
 * @param tables by name
 * @param told by table, the {@link Problem#kinds} that people have been told of
 */
public record OpenProblems(int version, Map<String, Problem> tables, Map<String, Set<String>> told) {
    static final int VERSION = 1;

    public static final OpenProblems NONE = new OpenProblems(VERSION, Map.of(), Map.of());

    private static final int MOST_REASONS = 5;
    private static final int LONGEST_REASON = 2_000;

    /**
     * What is wrong with one table.
     *
     * @param reasons its findings as sentences
     * @param findings absent where release 0.2.0 stored it
     */
    public record Problem(TableOutcome status, List<String> reasons, Optional<List<Finding>> findings) {
        static Problem of(TableOutcome status, List<Finding> findings) {
            return new Problem(status, findings.stream().map(Finding::text).toList(), Optional.of(findings));
        }

        Set<String> kinds() {
            return findings.stream()
                    .flatMap(List::stream)
                    .map(Finding::identity)
                    .collect(toCollection(TreeSet::new));
        }
    }

    /** With what a run has found in place of what was known of its tables. */
    public OpenProblems after(List<TableReport> reports) {
        Map<String, Problem> open = new TreeMap<>(tables);
        Map<String, Set<String>> known = new TreeMap<>(told);
        for (TableReport table : reports) {
            List<Finding> findings = table.findings().stream()
                    .filter(finding -> finding.severity() != Severity.WARNING)
                    .limit(MOST_REASONS)
                    .map(finding -> finding.cutTo(LONGEST_REASON))
                    .toList();
            if (!findings.isEmpty()) {
                Problem problem = Problem.of(table.status(), findings);
                Problem before = open.put(table.name(), problem);
                // Release 0.2.0 noted what people had been told by its wording.
                if (before != null && before.findings().isEmpty()) {
                    known.replace(table.name(), problem.kinds());
                }
            } else if (!table.awaitsLoad()) {
                open.remove(table.name());
            }
        }
        return new OpenProblems(VERSION, open, known);
    }

    /** Without a table's problem, or those of its findings that are cured. */
    public OpenProblems without(String table, Predicate<Finding> cured) {
        Map<String, Problem> open = new TreeMap<>(tables);
        open.computeIfPresent(
                table,
                (name, problem) -> Problem.of(
                        problem.status(),
                        problem
                                .findings()
                                .orElseGet(() -> Findings.ofSentences(problem.reasons(), List.of())
                                        .all())
                                .stream()
                                .filter(not(cured))
                                .toList()));
        open.values().removeIf(problem -> problem.reasons().isEmpty());
        return new OpenProblems(VERSION, open, told);
    }

    /** The problems that nobody has been told of. */
    public Map<String, Problem> appeared() {
        Map<String, Problem> untold = new TreeMap<>(tables);
        untold.entrySet()
                .removeIf(table -> told.containsKey(table.getKey())
                        && requireNonNull(told.get(table.getKey()))
                                .containsAll(table.getValue().kinds()));
        return untold;
    }

    /** The tables that people still take to have a problem. */
    public List<String> cleared() {
        return told.keySet().stream().filter(not(tables::containsKey)).sorted().toList();
    }

    /** Once people have been told all that the others hold. */
    public OpenProblems toldOf(OpenProblems others) {
        Map<String, Set<String>> known = new TreeMap<>(told);
        others.cleared().forEach(known::remove);
        others.appeared()
                .forEach((name, problem) -> known.merge(
                        name,
                        problem.kinds(),
                        (old, more) ->
                                Stream.concat(old.stream(), more.stream()).collect(toCollection(TreeSet::new))));
        return new OpenProblems(VERSION, tables, known);
    }
}
