package io.gluesmith.cli;

import io.gluesmith.cli.endpoint.ConfigurationDraft;
import io.gluesmith.cli.endpoint.Dms;
import io.gluesmith.cli.endpoint.Endpoint;
import io.gluesmith.core.aws.client.AwsException;
import io.gluesmith.core.model.report.Outcome;
import io.gluesmith.core.model.report.RefusedException;
import io.gluesmith.core.model.report.ReportText;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import software.amazon.awssdk.regions.Region;

/** Drafts a configuration from DMS's own settings. */
@Command(
        name = "init",
        description = "Print a gluesmith.yaml for the account's DMS endpoints, and say which settings will hurt.",
        footer = {"Example:", "  gluesmith init --region ap-south-1 > gluesmith.yaml"})
final class InitCommand implements Callable<Integer> {

    private final Terminal terminal;
    private final Aws aws;

    @Option(names = "--region", paramLabel = "REGION", description = "Where DMS runs. Default: the AWS profile's.")
    Optional<String> region = Optional.empty();

    @Option(names = "--endpoint", paramLabel = "NAME", description = "Only this endpoint. Default: every target on S3.")
    Optional<String> endpoint = Optional.empty();

    InitCommand(Terminal terminal, Aws aws) {
        this.terminal = terminal;
        this.aws = aws;
    }

    @Override
    public Integer call() {
        Region where = aws.region(region, "--region");
        Dms dms = aws.dms(where);
        List<Endpoint> all;
        try {
            all = dms.endpoints();
        } catch (AwsException e) {
            terminal.error("Cannot read DMS's endpoints, which takes dms:DescribeEndpoints. " + e.reason());
            return Outcome.FAILED.exitCode();
        }
        if (all.isEmpty()) {
            terminal.error("DMS has no target endpoint on S3 in " + where.id()
                    + ". Give another --region, or start from gluesmith.example.yaml.");
            return Outcome.FAILED.exitCode();
        }
        List<Endpoint> wanted = all.stream()
                .filter(some -> endpoint.map(String::strip)
                        .map(some.name()::equalsIgnoreCase)
                        .orElse(true))
                .toList();
        if (wanted.isEmpty()) {
            throw RefusedException.badChoice(
                    "endpoint", endpoint, all.stream().map(Endpoint::name).toList());
        }
        ConfigurationDraft draft =
                new ConfigurationDraft(where.id(), wanted, dms.tasks(unread -> terminal.note("warning: " + unread)));
        draft.lines().forEach(line -> terminal.print(ReportText.Tone.PLAIN, line));
        draft.warnings().forEach(warning -> terminal.note("warning: " + warning));
        wanted.stream()
                .map(Endpoint::lake)
                .distinct()
                .flatMap(lake ->
                        LifecycleWarnings.of(
                                aws.connections().open(where, Optional.empty()).s3(), lake)
                                .stream())
                .distinct()
                .forEach(warning -> terminal.note("warning: " + warning));
        return Outcome.OK.exitCode();
    }
}
