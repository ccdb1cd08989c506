package io.gluesmith.core.command.history;

import io.gluesmith.core.aws.client.AwsClients;
import io.gluesmith.core.config.Target;
import io.gluesmith.core.model.report.Outcome;
import io.gluesmith.core.model.report.ReportText;
import io.gluesmith.core.model.report.ReportText.Line;
import io.gluesmith.core.model.report.RunSubject;
import io.gluesmith.core.model.report.TableOutcome;
import io.gluesmith.core.model.report.TableReport;
import io.gluesmith.core.model.table.DerivedTable;
import io.gluesmith.core.model.text.Words;
import io.gluesmith.core.state.folder.StateFolder;
import io.gluesmith.core.state.folder.UnreadableStateException;
import io.gluesmith.core.state.journal.JournalReader;
import io.gluesmith.core.state.journal.RunId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A schema's runs, newest first. Its JSON form is public.
 *
 * @param warnings one for each run that cannot be read
 * @param omittedRuns how many older ones the limit left out, at most
 */
public record History(
        Outcome outcome, RunSubject subject, List<String> warnings, List<HistoryRun> runs, int omittedRuns) {
    public static History read(Target target, String schema, AwsClients aws, int limit) {
        JournalReader journal = JournalReader.open(new StateFolder(aws, target.stateLocation(), schema));
        List<HistoryRun> runs = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        Map<RunId, RunId> undoneBy = new HashMap<>();
        Deque<RunId> rest = new ArrayDeque<>(journal.newestFirst());
        while (!rest.isEmpty() && runs.size() < limit) {
            try {
                journal.read(rest.remove()).ifPresent(run -> {
                    run.whollyUndid().ifPresent(undone -> undoneBy.put(undone, run.id()));
                    runs.add(HistoryRun.of(run, Optional.ofNullable(undoneBy.get(run.id()))));
                });
            } catch (UnreadableStateException e) {
                warnings.add(e.reason());
            }
        }
        Outcome outcome = warnings.isEmpty() ? Outcome.OK : Outcome.CONFLICT;
        return new History(outcome, target.subject(List.of(schema)), warnings, runs, rest.size());
    }

    public List<Line> lines() {
        List<Line> lines = new ArrayList<>();
        lines.add(Line.heading("History of " + subject.describe() + ": " + Words.count(runs.size(), "run")
                + (omittedRuns > 0 ? ", and up to " + omittedRuns + " older. To see more, raise --limit." : ".")));
        warnings.forEach(warning -> lines.add(ReportText.warning(warning)));
        for (HistoryRun run : runs) {
            lines.add(ReportText.BLANK);
            lines.add(Line.heading(run.id() + "  " + run.command()
                    + run.undoes().map(" of "::concat).orElse("") + "  " + run.outcome()
                    + run.undoneBy().map(", undone by "::concat).orElse("")));
            lines.add(Line.plain("  " + run.started().truncatedTo(ChronoUnit.SECONDS) + ", from " + run.trigger()
                    + run.ticket().map(" "::concat).orElse("")
                    + run.requestedBy().map(", asked by "::concat).orElse("")));
            run.tables().forEach(table -> lines.addAll(lines(table)));
        }
        return lines;
    }

    private static List<Line> lines(HistoryRun.HistoryTable table) {
        boolean created = table.definitions().stream()
                .anyMatch(definition -> definition.before().isEmpty()
                        && definition.after().filter(DerivedTable::isAny).isEmpty());
        List<String> doubt = table.unconfirmed() == 0
                ? List.of()
                : List.of("The run did not confirm " + Words.count(table.unconfirmed(), "change")
                        + " here. Undo finds out which were made.");
        TableReport report = new TableReport(
                table.name(),
                table.location(),
                created ? TableOutcome.CREATED : TableOutcome.UPDATED,
                table.columnChanges(),
                table.changes(),
                table.movedFiles(),
                table.movedFiles().size(),
                List.of(),
                doubt,
                Optional.empty(),
                Optional.empty(),
                false,
                List.of(),
                false);
        return ReportText.section(report).stream().skip(1).map(Line::indented).toList();
    }
}
