package io.gluesmith.core.command.verify;

import static java.util.Comparator.comparing;

import io.gluesmith.core.model.finding.Finding;
import io.gluesmith.core.model.report.Outcome;
import io.gluesmith.core.model.report.ReportText;
import io.gluesmith.core.model.report.RunSubject;
import io.gluesmith.core.model.report.TableOutcome;
import io.gluesmith.core.model.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The result of {@code gluesmith verify}. Its JSON form is public. */
public record VerifyReport(Outcome outcome, RunSubject subject, List<VerifiedTable> tables) {

    /** Its status is unchanged when all is well, and conflict when there are findings. */
    public record VerifiedTable(
            String name, TableOutcome status, List<Finding> findings, List<String> warnings, Optional<String> error) {}

    public static VerifyReport of(RunSubject subject, List<VerifiedTable> tables) {
        return new VerifyReport(Outcome.of(tables.stream().map(VerifiedTable::status)), subject, tables);
    }

    public List<ReportText.Line> lines() {
        long checked = tables.stream()
                .filter(table -> table.error().isEmpty() && table.status() != TableOutcome.SKIPPED)
                .count();
        long found = tables.stream().mapToLong(table -> table.findings().size()).sum();
        String rest = checked == tables.size() ? "" : ", " + (tables.size() - checked) + " not checked";
        String headline = "Verified %s: %s, %s%s."
                .formatted(subject.describe(), Words.count(checked, "table"), Words.count(found, "finding"), rest);
        List<ReportText.Line> lines = new ArrayList<>(List.of(ReportText.Line.heading(headline)));
        tables.stream()
                .filter(table -> table.status() != TableOutcome.UNCHANGED)
                .sorted(comparing(VerifiedTable::status))
                .forEach(table -> {
                    lines.addAll(List.of(ReportText.BLANK, new ReportText.Line(ReportText.Tone.HEADING, table.name())));
                    table.error()
                            .ifPresent(error ->
                                    lines.add(new ReportText.Line(ReportText.Tone.ERROR, "  ! error: " + error)));
                    table.warnings()
                            .forEach(warning ->
                                    lines.add(new ReportText.Line(ReportText.Tone.PLAIN, "  skipped: " + warning)));
                    table.findings().forEach(finding -> lines.addAll(ReportText.block(finding, List.of())));
                });
        return lines;
    }
}
