package io.gluesmith.cli;

import io.gluesmith.core.aws.client.AwsClients;
import io.gluesmith.core.command.sync.Sync;
import io.gluesmith.core.command.sync.SyncJob;
import io.gluesmith.core.command.sync.SyncMode;
import io.gluesmith.core.config.Engine;
import io.gluesmith.core.config.Target;
import io.gluesmith.core.config.ValueParsers;
import io.gluesmith.core.engine.survey.ScanMode;
import io.gluesmith.core.model.partition.Layout;
import io.gluesmith.core.model.report.RefusedException;
import io.gluesmith.core.model.report.Report;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs the workflow's steps in this process. It needs S3 and Glue, and no deployed stack. */
@Command(
        name = "sync",
        description = "Move LOAD files into date folders, and publish a schema's tables.",
        footer = {
            "Examples:",
            "  gluesmith sync --lake s3://example-cdc/postgres/ --database lake --schema sales --dry-run",
            "  gluesmith sync --environment prod --region ap-south-1 --all-schemas --engine direct --json"
        })
final class SyncCommand implements Callable<Integer> {
    private final Terminal terminal;
    private final Aws aws;

    @Mixin
    final TargetOptions targetOptions = new TargetOptions();

    @Mixin
    final SchemaOptions schemaOptions = new SchemaOptions();

    @Mixin
    final PatternOptions patterns = new PatternOptions();

    @Option(
            names = "--engine",
            paramLabel = "ENGINE",
            description = "crawler or direct. Default: the target's, and with --lake, direct.")
    Optional<Engine> engine = Optional.empty();

    @Option(
            names = "--scan",
            paramLabel = "SCAN",
            description =
                    "new, the default, reads the files that no sync has read; quick reads a few; full reads all again.")
    ScanMode scan = ScanMode.NEW;

    @Option(
            names = "--accept-missing",
            description = "Accept the loss of the files that have gone from these tables, and report it no more.")
    boolean acceptMissing;

    @Option(names = "--dry-run", description = "Show what would change, and write nothing.")
    boolean dryRun;

    @Option(names = "--json", description = "Print the report as JSON.")
    boolean json;

    @Option(names = "--layout", paramLabel = "LAYOUT", description = "The date folders, such as yyyy/MM/dd, or none.")
    Optional<String> layout = Optional.empty();

    @Option(names = "--timezone", paramLabel = "ZONE", description = "The zone that the date folders are named in.")
    Optional<String> timezone = Optional.empty();

    @Option(names = "--crawler-role", paramLabel = "ARN", description = "The role that Glue crawls as.")
    Optional<String> crawlerRole = Optional.empty();

    @Mixin
    final KeyOptions keys = new KeyOptions();

    @Mixin
    final StateOption state = new StateOption();

    SyncCommand(Terminal terminal, Aws aws) {
        this.terminal = terminal;
        this.aws = aws;
    }

    @Override
    public Integer call() {
        return new ReportPrinter(terminal, json).print(targetOptions.subject(schemaOptions.names), this::sync);
    }

    private Report sync() {
        if (acceptMissing && scan == ScanMode.QUICK) {
            throw RefusedException.invalid(
                    "A quick scan does not look for missing files, so it cannot accept their loss. Leave out --scan quick.");
        }
        Target target = state.applyTo(keys.applyTo(targetOptions.resolve(aws)))
                .with(
                        layout.map(text -> ValueParsers.typed("--layout", text, Layout::of)),
                        timezone.map(text -> ValueParsers.typed("--timezone", text, ValueParsers::zone)),
                        crawlerRole.map(text -> ValueParsers.typed("--crawler-role", text, ValueParsers::role)),
                        Optional.empty());
        SyncMode mode =
                new SyncMode(engine.orElse(target.sync().engine()), scan, dryRun, Optional.empty(), acceptMissing);
        AwsClients clients = aws.clients(target);
        Clock clock = Clock.systemUTC();
        Map<String, Set<String>> folders = schemaOptions.resolve(target, clients);
        Target patterned = patterns.applyTo(target, folders);
        List<SyncJob> jobs = folders.entrySet().stream()
                .map(schema -> new SyncJob(patterned, schema.getKey(), schema.getValue(), mode, clock))
                .toList();
        Sync sync = new Sync(clients, terminal::progress);
        if (dryRun) {
            return sync.plan(jobs);
        }
        CliRun run = new CliRun(aws, target.region(), clock.instant());
        return sync.apply(jobs, aws.moverClients(target), run.id(), run::header);
    }
}
