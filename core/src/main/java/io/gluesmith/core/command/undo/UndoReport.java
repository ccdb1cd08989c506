package io.gluesmith.core.command.undo;

import static java.util.Comparator.comparing;

import io.gluesmith.core.model.report.Outcome;
import io.gluesmith.core.model.report.Report;
import io.gluesmith.core.model.report.ReportText;
import io.gluesmith.core.model.report.ReportText.Line;
import io.gluesmith.core.model.report.RunSubject;
import io.gluesmith.core.model.report.TableReport;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The result of an undo. Its JSON form is public.
 *
 * @param run the undo's own id, if it is in the history
 * @param undoes absent when there was nothing to undo
 */
public record UndoReport(
        Outcome outcome,
        RunSubject subject,
        boolean dryRun,
        Optional<String> run,
        Optional<String> undoes,
        List<String> warnings,
        List<TableReport> tables) {

    public List<Line> lines() {
        List<Line> lines = new ArrayList<>(List.of(Line.heading(headline())));
        warnings.forEach(warning -> lines.add(ReportText.warning(warning)));
        tables.stream()
                .sorted(comparing(TableReport::status))
                .forEach(table -> lines.addAll(ReportText.section(table)));
        if (outcome != Outcome.OK && !dryRun) {
            lines.addAll(List.of(
                    ReportText.BLANK,
                    Line.plain("Undo again to try what is left. To pass over it, give an earlier run with --run.")));
        }
        run.ifPresent(id -> lines.addAll(List.of(ReportText.BLANK, Line.plain("This undo is run " + id + "."))));
        return lines;
    }

    private String headline() {
        if (undoes.isEmpty()) {
            return "Nothing is left to undo for " + subject.describe() + ".";
        }
        String what = "run " + undoes.get() + " of " + subject.describe();
        String opening = dryRun
                ? "Planned the undo of " + what + " (dry run, nothing was written)"
                : (outcome == Outcome.OK ? "Undid " : "Could not undo all of ") + what;
        return opening + Report.totals(tables, dryRun, warnings.size()) + ".";
    }
}
