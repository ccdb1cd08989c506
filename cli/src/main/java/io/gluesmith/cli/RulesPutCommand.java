package io.gluesmith.cli;

import io.gluesmith.core.model.report.ReportText.Tone;
import io.gluesmith.registrar.rules.RuleRecord;
import io.gluesmith.registrar.rules.RulesFile;
import io.gluesmith.registrar.store.RuleStore;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Checks a file of records, and stores them. */
@Command(
        name = "put",
        description = "Check the records in a file and store them in DynamoDB, creating the tables if need be.",
        footer = {"Example:", "  gluesmith rules put --rules rules.json"})
final class RulesPutCommand implements Runnable {

    private final Terminal terminal;
    private final Aws aws;

    @Option(names = "--rules", paramLabel = "FILE", required = true, description = "A JSON array of the records.")
    Path file = Path.of("");

    @Mixin
    final RegistrarOptions options = new RegistrarOptions();

    RulesPutCommand(Terminal terminal, Aws aws) {
        this.terminal = terminal;
        this.aws = aws;
    }

    @Override
    public void run() {
        RulesFile rules = RulesFile.read(file);
        RuleStore store = options.store(aws);
        store.put(rules);
        String cluster = store.settings().cluster();
        for (RuleRecord record : rules.records()) {
            if (record instanceof RuleRecord.Schema schema && !schema.cluster().equals(cluster)) {
                terminal.print(
                        Tone.WARNING,
                        "Stored %s, but this registrar serves only cluster \"%s\".".formatted(record.label(), cluster));
            } else {
                terminal.print(Tone.ADDED, "Stored " + record.label() + ".");
            }
        }
        terminal.note("For files that are already there, run gluesmith rules backfill.");
    }
}
