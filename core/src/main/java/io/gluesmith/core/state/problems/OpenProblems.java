package io.gluesmith.core.state.problems;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toCollection;

import io.gluesmith.core.model.report.TableOutcome;
import io.gluesmith.core.model.report.TableReport;
import io.gluesmith.core.model.text.Digest;
import io.gluesmith.core.model.text.Words;
import java.util.List;
import java.util.Map;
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

    /** Each reason says its cure. */
    public record Problem(TableOutcome status, List<String> reasons) {
        /** One for each reason, and the same while only its counts and the files that it names change. */
        public Set<String> kinds() {
            return reasons.stream()
                    .map(reason -> Digest.of(reason.replaceAll("\\([^()]*\\)|\\S*\\d\\S*|\\bfiles?\\b|\\s", "")))
                    .collect(toCollection(TreeSet::new));
        }
    }

    /** With what a run has found in place of what was known of its tables. */
    public OpenProblems after(List<TableReport> reports) {
        Map<String, Problem> open = new TreeMap<>(tables);
        for (TableReport table : reports) {
            List<String> reasons = Stream.concat(table.error().stream(), table.conflicts().stream())
                    .limit(MOST_REASONS)
                    .map(reason -> Words.cut(reason, LONGEST_REASON))
                    .toList();
            if (!reasons.isEmpty()) {
                open.put(table.name(), new Problem(table.status(), reasons));
            } else if (!table.awaitsLoad()) {
                open.remove(table.name());
            }
        }
        return new OpenProblems(VERSION, open, told);
    }

    /** Without those of a table's reasons that are cured. */
    public OpenProblems without(String table, Predicate<String> cured) {
        Map<String, Problem> open = new TreeMap<>(tables);
        open.computeIfPresent(
                table,
                (name, problem) -> new Problem(
                        problem.status(),
                        problem.reasons().stream().filter(not(cured)).toList()));
        open.values().removeIf(problem -> problem.reasons().isEmpty());
        return new OpenProblems(VERSION, open, told);
    }

    /** The problems that nobody has been told of. */
    public Map<String, Problem> appeared() {
        Map<String, Problem> untold = new TreeMap<>(tables);
        untold.entrySet()
                .removeIf(table -> told.getOrDefault(table.getKey(), Set.of())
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
