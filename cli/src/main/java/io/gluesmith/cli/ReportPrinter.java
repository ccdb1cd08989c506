package io.gluesmith.cli;

import io.gluesmith.core.model.report.Report;
import io.gluesmith.core.model.report.ReportText;
import io.gluesmith.core.model.report.RunSubject;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Prints a run's report. With JSON even a run that could not begin has one, so that stdout is always one object. */
record ReportPrinter(Terminal terminal, boolean json) {
    /** Returns the exit code. */
    int print(RunSubject subject, Supplier<Report> run) {
        return print(subject, run, ReportText::lines).outcome().exitCode();
    }

    <R> R print(RunSubject subject, Supplier<R> run, Function<R, List<ReportText.Line>> lines) {
        R report = reportingFailure(subject, run);
        if (json) {
            terminal.printJson(report);
        } else {
            terminal.print(lines.apply(report));
        }
        return report;
    }

    /** For a run that prints its own result. */
    <R> R reportingFailure(RunSubject subject, Supplier<R> run) {
        try {
            return run.get();
        } catch (RuntimeException e) {
            if (json) {
                ErrorLine failure = ErrorLine.of(e);
                terminal.printJson(Report.refused(failure.outcome(), subject, failure.message()));
            }
            throw e;
        }
    }
}
