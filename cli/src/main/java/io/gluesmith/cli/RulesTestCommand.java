package io.gluesmith.cli;

import io.gluesmith.core.config.ValueParsers;
import io.gluesmith.core.model.report.RefusedException;
import io.gluesmith.core.model.report.ReportText.Tone;
import io.gluesmith.registrar.rules.RuleMatch;
import io.gluesmith.registrar.rules.Rules;
import io.gluesmith.registrar.rules.RulesFile;
import io.gluesmith.registrar.rules.S3Key;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Shows what the rules in a file make of one key. */
@Command(
        name = "test",
        description = "Show how a key is split into a partition. It needs no AWS.",
        footer = {
            "Example:",
            "  gluesmith rules test --rules rules.json s3://example-logs/demo/data/wikistats/2008/10/01/pagecounts-0"
        })
final class RulesTestCommand implements Runnable {

    private final Terminal terminal;

    @Option(names = "--rules", paramLabel = "FILE", required = true, description = "A JSON array of the records.")
    Path file = Path.of("");

    @Option(names = "--cluster", paramLabel = "ID", description = "Use only this ClusterID's schema records.")
    Optional<String> cluster = Optional.empty();

    @Option(names = "--json", description = "Print the result as JSON.")
    boolean json;

    @Parameters(paramLabel = "S3_URI", description = "An object's address. It need not exist.")
    String address = "";

    record Partition(String database, String table, List<String> values, String location) {}

    RulesTestCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        RuleMatch.Split split;
        try {
            split = split();
        } catch (RefusedException e) {
            if (json) {
                terminal.printJson(Map.of("error", ErrorLine.of(e).message()));
            }
            throw e;
        }
        if (json) {
            terminal.printJson(new Partition(
                    split.database(),
                    split.table(),
                    split.values(),
                    split.location().uri()));
        } else {
            explain(split);
        }
    }

    private RuleMatch.Split split() {
        S3Key object = ValueParsers.typed("The address", address, S3Key::of);
        RulesFile rules = RulesFile.read(file);
        rules.requireFitWith(List.of());
        RuleMatch match = new Rules(rules.records(), cluster).match(object);
        if (match instanceof RuleMatch.Misfit misfit) {
            throw RefusedException.invalid(misfit.reason());
        }
        if (match instanceof RuleMatch.Ignored ignored) {
            throw RefusedException.invalid(ignored.reason());
        }
        return (RuleMatch.Split) match;
    }

    private void explain(RuleMatch.Split split) {
        row("Search path", split.searchPath().isEmpty() ? "(the whole bucket)" : split.searchPath());
        row("RecordID", split.rule());
        int width = split.elements().stream()
                .mapToInt(element -> element.text().length())
                .max()
                .orElse(0);
        String heading = "Elements";
        for (RuleMatch.Element element : split.elements()) {
            String use =
                    element.value().isPresent() ? "value " + (element.value().getAsInt() + 1) : "skipped";
            row(heading, element.text() + " ".repeat(width - element.text().length() + 2) + use);
            heading = "";
        }
        row("Table", split.database() + "." + split.table());
        row("Values", String.join(", ", split.values()));
        row("Location", split.location().uri());
    }

    private void row(String heading, String text) {
        terminal.print(Tone.PLAIN, "%-13s%s".formatted(heading, text));
    }
}
