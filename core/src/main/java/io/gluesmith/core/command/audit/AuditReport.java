package io.gluesmith.core.command.audit;

import io.gluesmith.core.model.finding.Finding;
import io.gluesmith.core.model.report.Outcome;
import io.gluesmith.core.model.report.ReportText;
import io.gluesmith.core.model.report.ReportText.Line;
import io.gluesmith.core.model.report.ReportText.Tone;
import io.gluesmith.core.model.report.RunSubject;
import io.gluesmith.core.model.report.TableOutcome;
import io.gluesmith.core.model.text.Words;
import java.util.ArrayList;
import java.util.List;

/** The result of an audit. Its JSON form is public. */
public record AuditReport(Outcome outcome, RunSubject subject, List<AuditedTable> tables) {
    public static AuditReport of(RunSubject subject, List<AuditedTable> tables) {
        return new AuditReport(Outcome.of(tables.stream().map(AuditedTable::status)), subject, tables);
    }

    public List<Line> lines() {
        long findings =
                tables.stream().mapToLong(table -> table.findings().size()).sum();
        long failed = tables.stream()
                .filter(table -> table.status() == TableOutcome.FAILED)
                .count();
        List<Line> lines = new ArrayList<>();
        lines.add(new Line(
                Tone.HEADING,
                "Audited %s: %s in %s, %s%s."
                        .formatted(
                                subject.describe(),
                                Words.count(
                                        tables.stream()
                                                .mapToLong(AuditedTable::files)
                                                .sum(),
                                        "file"),
                                Words.count(tables.size(), "table"),
                                Words.count(findings, "finding"),
                                failed == 0 ? "" : ", " + Words.count(failed, "table") + " not checked")));
        tables.stream()
                .filter(table -> table.status() != TableOutcome.UNCHANGED)
                .forEach(table -> {
                    lines.add(new Line(Tone.PLAIN, ""));
                    lines.add(new Line(Tone.HEADING, table.name() + "  " + table.location()));
                    table.error().ifPresent(error -> lines.add(new Line(Tone.ERROR, "  ! error: " + error)));
                    table.warnings().forEach(warning -> lines.add(new Line(Tone.PLAIN, "  skipped: " + warning)));
                    table.findings().forEach(finding -> lines.addAll(lines(finding)));
                });
        return lines;
    }

    private static List<Line> lines(Finding finding) {
        String files = "%s, %s: %s%s"
                .formatted(
                        Words.count(finding.count(), "file"),
                        Words.bytes(finding.tally().bytes()),
                        String.join(", ", finding.files()),
                        finding.count() > finding.files().size() ? ", …" : "");
        return ReportText.block(finding, finding.files().isEmpty() ? List.of() : List.of(files));
    }
}
