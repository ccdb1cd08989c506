package io.gluesmith.cli;

import io.gluesmith.core.model.report.Outcome;
import io.gluesmith.core.model.report.ReportText.Tone;
import io.gluesmith.core.model.text.Words;
import io.gluesmith.registrar.register.RegistrationListener;
import io.gluesmith.registrar.store.FailedAction;
import io.gluesmith.registrar.store.RuleStore;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Lists the registrations that are still owed. */
@Command(
        name = "failed",
        description = "List the registrations that have failed. Exits with 3 if there are any.",
        footer = {"Example:", "  gluesmith rules failed --retry"})
final class RulesFailedCommand implements Callable<Integer> {

    private final Terminal terminal;
    private final Aws aws;

    @Option(names = "--retry", description = "First try them all again, even those that were given up.")
    boolean retry;

    @Option(names = "--discard", description = "Remove those that were given up. Their files stay unregistered.")
    boolean discard;

    @Option(names = "--json", description = "Print the list as JSON.")
    boolean json;

    @Mixin
    final RegistrarOptions options = new RegistrarOptions();

    record Row(
            String object, Optional<String> table, List<String> values, String error, Instant since, boolean givenUp) {
        static Row of(FailedAction failure) {
            return new Row(
                    failure.object().uri(),
                    failure.table(),
                    failure.values(),
                    failure.error(),
                    failure.since(),
                    failure.givenUp());
        }
    }

    RulesFailedCommand(Terminal terminal, Aws aws) {
        this.terminal = terminal;
        this.aws = aws;
    }

    @Override
    public Integer call() {
        RuleStore store = options.store(aws);
        if (retry) {
            // What fails again is in the list below.
            options.registrar(aws).retry(new RegistrationListener(terminal::note, terminal::progress, () -> false));
        }
        RuleStore.Contents contents = store.contents();
        List<Row> rows = new ArrayList<>();
        for (FailedAction failure : contents.failures()) {
            if (discard && failure.givenUp()) {
                store.remove(failure);
                terminal.note("Discarded the failure of " + failure.object().uri() + ".");
            } else {
                rows.add(Row.of(failure));
            }
        }
        print(rows);
        if (contents.foreignFailures() > 0) {
            terminal.note(
                    "Another handler left %s, which Gluesmith does not replay. Run gluesmith rules backfill instead."
                            .formatted(Words.count(contents.foreignFailures(), "FailedAction record")));
        }
        return (rows.isEmpty() ? Outcome.OK : Outcome.CONFLICT).exitCode();
    }

    private void print(List<Row> rows) {
        if (json) {
            terminal.printJson(Map.of("failures", rows));
            return;
        }
        terminal.print(Tone.HEADING, Words.count(rows.size(), "failed registration") + ".");
        for (Row row : rows) {
            terminal.print(
                    row.givenUp() ? Tone.ERROR : Tone.WARNING,
                    "%s  %s  %s"
                            .formatted(
                                    row.since().truncatedTo(ChronoUnit.SECONDS),
                                    row.givenUp() ? "given up" : "retrying",
                                    row.error()));
        }
    }
}
