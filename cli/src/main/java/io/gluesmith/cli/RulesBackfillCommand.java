package io.gluesmith.cli;

import io.gluesmith.core.aws.s3.Listings;
import io.gluesmith.core.config.ValueParsers;
import io.gluesmith.core.model.lake.FileNamingConvention;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.report.Outcome;
import io.gluesmith.core.model.report.RefusedException;
import io.gluesmith.core.model.report.ReportText.Tone;
import io.gluesmith.core.model.text.Words;
import io.gluesmith.registrar.register.Registrar;
import io.gluesmith.registrar.register.RegistrationListener;
import io.gluesmith.registrar.rules.S3Key;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import software.amazon.awssdk.services.s3.S3Client;

/** Registers the partitions of objects that arrived before their rule did. */
@Command(
        name = "backfill",
        description = "Register the partitions of the objects that are already in a folder.",
        footer = {"Example:", "  gluesmith rules backfill s3://example-logs/demo/data/"})
final class RulesBackfillCommand implements Callable<Integer> {

    private final Terminal terminal;
    private final Aws aws;

    @Parameters(paramLabel = "S3_URI", description = "The folder to go through.")
    String address = "";

    @Mixin
    final RegistrarOptions options = new RegistrarOptions();

    RulesBackfillCommand(Terminal terminal, Aws aws) {
        this.terminal = terminal;
        this.aws = aws;
    }

    @Override
    public Integer call() {
        S3Folder folder = ValueParsers.typed("The folder", address, S3Folder::of);
        List<String> buckets = options.settings().buckets();
        if (!buckets.contains(folder.bucket())) {
            throw RefusedException.badChoice("registrar bucket", Optional.of(folder.bucket()), buckets);
        }
        S3Client s3 = aws.connections()
                .configure(S3Client.builder(), options.stack.region(aws))
                .crossRegionAccessEnabled(true)
                .build();
        Registrar.Totals totals = options.registrar(aws)
                .backfill(
                        new Listings(s3, FileNamingConvention.UNKNOWN)
                                .files(folder)
                                .map(file -> new S3Key(folder.bucket(), folder.key(file.path()))),
                        new RegistrationListener(terminal::note, terminal::error, () -> false));
        if (totals.files() == 0) {
            throw RefusedException.invalid("There is nothing in " + folder.uri() + ". Check the address.");
        }
        terminal.print(
                Tone.HEADING,
                "%s listed, %s registered, %s failed, %s without a rule."
                        .formatted(
                                Words.count(totals.files(), "file"),
                                Words.count(totals.created(), "new partition"),
                                Words.count(totals.failed(), "folder"),
                                Words.count(totals.ignored(), "file")));
        return (totals.failed() > 0 ? Outcome.FAILED : Outcome.OK).exitCode();
    }
}
