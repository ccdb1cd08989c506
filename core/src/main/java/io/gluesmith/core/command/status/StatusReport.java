package io.gluesmith.core.command.status;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import io.gluesmith.core.model.report.Outcome;
import io.gluesmith.core.model.report.ReportText;
import io.gluesmith.core.model.report.RunSubject;
import io.gluesmith.core.model.text.Words;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The tables of some schemas, the most pressing first. Its JSON form is public. */
public record StatusReport(
        Outcome outcome, RunSubject subject, Instant checked, List<String> warnings, List<TableStatus> tables) {
    /** Several schemas' reports as one. */
    public static StatusReport joined(RunSubject subject, Instant checked, List<StatusReport> parts) {
        return of(
                subject,
                checked,
                parts.stream().flatMap(part -> part.warnings.stream()).toList(),
                parts.stream().flatMap(part -> part.tables.stream()).toList());
    }

    static StatusReport of(RunSubject subject, Instant checked, List<String> warnings, List<TableStatus> tables) {
        boolean well = warnings.isEmpty() && tables.stream().allMatch(table -> table.state() == TableState.OK);
        return new StatusReport(
                well ? Outcome.OK : Outcome.CONFLICT,
                subject,
                checked.truncatedTo(ChronoUnit.SECONDS),
                warnings,
                tables.stream()
                        .sorted(comparing(TableStatus::state).thenComparing(TableStatus::name))
                        .toList());
    }

    public long count(TableState... states) {
        return tables.stream()
                .filter(table -> List.of(states).contains(table.state()))
                .count();
    }

    public List<TableStatus> problems() {
        return tables.stream().filter(table -> table.state() != TableState.OK).toList();
    }

    /** The {@link #problems}, and then the tables that only have a warning. */
    public List<TableStatus> withFindings() {
        return tables.stream().filter(table -> !table.findings().isEmpty()).toList();
    }

    public List<ReportText.Line> lines() {
        String counts = Stream.of(TableState.values())
                .filter(state -> count(state) > 0)
                .map(state -> count(state) + " " + state.label())
                .collect(joining(", "));
        List<ReportText.Line> lines = new ArrayList<>();
        lines.add(new ReportText.Line(
                ReportText.Tone.HEADING,
                "Status of " + subject.describe() + ", " + Words.count(tables.size(), "table")
                        + (tables.isEmpty() ? "" : ": " + counts) + "."));
        warnings.forEach(warning -> lines.add(ReportText.warning(warning)));
        for (TableStatus table : withFindings()) {
            lines.add(ReportText.BLANK);
            lines.add(new ReportText.Line(
                    ReportText.Tone.HEADING,
                    table.name() + "  " + table.state().label()
                            + table.lastFile()
                                    .map(time -> "  last file " + time)
                                    .orElse("")));
            table.findings()
                    .forEach(finding -> lines.addAll(ReportText.block(
                            finding,
                            finding.files().isEmpty()
                                    ? List.of()
                                    : List.of(finding.tally().describe()))));
        }
        return lines;
    }
}
