package io.gluesmith.cli;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.gluesmith.core.model.report.Outcome;
import io.gluesmith.core.model.report.ReportText.Tone;
import io.gluesmith.core.model.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Runs checks one by one, and prints a line for each or keeps them for one JSON object. A check fails by throwing an error that says the cure. */
final class Checklist {
    private final Terminal terminal;
    private final boolean json;
    private final List<Entry> entries = new ArrayList<>();

    /** Its JSON form is public. {@code ok} is null for a check that could not be made. */
    record Entry(
            String name,
            Optional<Boolean> ok,
            String detail,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean warning) {}

    record Result(Outcome outcome, List<Entry> checks) {}

    Checklist(Terminal terminal, boolean json) {
        this.terminal = terminal;
        this.json = json;
    }

    /** The check returns what it found. */
    boolean check(String subject, Supplier<String> check) {
        return find(subject, check, found -> found).isPresent();
    }

    /** A check whose result later ones need. */
    <T> Optional<T> find(String subject, Supplier<T> check, Function<T, String> describe) {
        try {
            T found = check.get();
            add(subject, Optional.of(true), describe.apply(found));
            return Optional.of(found);
        } catch (RuntimeException e) {
            add(subject, Optional.of(false), ErrorLine.of(e).message());
            return Optional.empty();
        }
    }

    void add(String subject, Optional<Boolean> ok, String detail) {
        entries.add(new Entry(subject, ok, detail, false));
        print(
                ok.map(passed -> passed ? Tone.PLAIN : Tone.ERROR).orElse(Tone.WARNING),
                ok.map(passed -> passed ? "ok    " : "FAIL  ").orElse("skip  ") + subject + ": " + detail);
    }

    void warned(String subject, String text) {
        entries.add(new Entry(subject, Optional.of(true), text, true));
        print(Tone.WARNING, "warn  " + subject + ": " + text);
    }

    /** Something for a person to read, which is no check. */
    void say(String text) {
        if (json) {
            terminal.note(text.strip());
        }
        print(Tone.PLAIN, text);
    }

    void detail(String text) {
        say("        " + text);
    }

    /** Returns the exit code. */
    int finish() {
        long failures =
                entries.stream().filter(entry -> !entry.ok().orElse(true)).count();
        long skipped = entries.stream().filter(entry -> entry.ok().isEmpty()).count();
        Outcome outcome = failures == 0 ? Outcome.OK : Outcome.FAILED;
        if (json) {
            terminal.printJson(new Result(outcome, entries));
        }
        String verdict = failures > 0
                ? Words.count(failures, "check") + " failed."
                : (skipped > 0 || entries.stream().anyMatch(Entry::warning) ? "None failed." : "All is well.");
        print(Tone.HEADING, verdict + (skipped > 0 ? " " + Words.count(skipped, "check") + " could not be made." : ""));
        return outcome.exitCode();
    }

    private void print(Tone tone, String line) {
        if (!json) {
            terminal.print(tone, line);
        }
    }
}
