package io.gluesmith.core.command.retire;

import static java.util.function.Predicate.not;

import io.gluesmith.core.aws.client.AwsClients;
import io.gluesmith.core.aws.client.AwsException;
import io.gluesmith.core.aws.client.Deadline;
import io.gluesmith.core.aws.client.Parallel;
import io.gluesmith.core.aws.glue.GlueDatabase;
import io.gluesmith.core.aws.glue.PublishedTables;
import io.gluesmith.core.aws.s3.FileMover;
import io.gluesmith.core.aws.s3.Listings;
import io.gluesmith.core.command.sync.Sync;
import io.gluesmith.core.command.sync.SyncJob;
import io.gluesmith.core.command.sync.SyncMode;
import io.gluesmith.core.config.Engine;
import io.gluesmith.core.config.TableSettings;
import io.gluesmith.core.config.Target;
import io.gluesmith.core.engine.apply.ApplyResult;
import io.gluesmith.core.engine.apply.PlanApplier;
import io.gluesmith.core.engine.scan.LoadSurvey;
import io.gluesmith.core.engine.survey.FolderCheck;
import io.gluesmith.core.engine.survey.LayoutCoverage;
import io.gluesmith.core.engine.survey.ScanMode;
import io.gluesmith.core.engine.survey.Surveyor;
import io.gluesmith.core.engine.survey.TableSurvey;
import io.gluesmith.core.model.change.Change;
import io.gluesmith.core.model.change.ChangeSummary;
import io.gluesmith.core.model.change.TablePlan;
import io.gluesmith.core.model.finding.Cure;
import io.gluesmith.core.model.finding.Finding;
import io.gluesmith.core.model.finding.FindingKind;
import io.gluesmith.core.model.finding.Findings;
import io.gluesmith.core.model.lake.FileChangedException;
import io.gluesmith.core.model.lake.FileTally;
import io.gluesmith.core.model.lake.FileVersion;
import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.model.lake.Lineage;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.lake.TableFailedException;
import io.gluesmith.core.model.partition.Layout;
import io.gluesmith.core.model.report.MovedFile;
import io.gluesmith.core.model.report.RefusedException;
import io.gluesmith.core.model.report.Report;
import io.gluesmith.core.model.report.ReportText;
import io.gluesmith.core.model.report.ReportText.Line;
import io.gluesmith.core.model.report.TableReport;
import io.gluesmith.core.model.table.DerivedTable;
import io.gluesmith.core.model.table.ExampleQueries;
import io.gluesmith.core.model.table.PublishedLayout;
import io.gluesmith.core.model.table.TableDefinition;
import io.gluesmith.core.model.table.TableFamily;
import io.gluesmith.core.model.text.Words;
import io.gluesmith.core.read.dms.FullLoads;
import io.gluesmith.core.read.dms.Reload;
import io.gluesmith.core.state.folder.StateFolder;
import io.gluesmith.core.state.folder.StateProblem;
import io.gluesmith.core.state.journal.JournalWriter;
import io.gluesmith.core.state.journal.RunHeader;
import io.gluesmith.core.state.journal.RunId;
import io.gluesmith.core.state.lock.MoveLock;
import io.gluesmith.core.state.problems.ProblemStore;
import io.gluesmith.core.state.scancache.ChangeCensus;
import io.gluesmith.core.state.scancache.KnownLoads;
import io.gluesmith.core.state.scancache.ScanCache;
import io.gluesmith.core.state.scancache.ScanCacheStore;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Moves the files of one table's older full loads to the lake's {@code _retired} folder: all of them, or none. */
public final class Retire {

    private static final int FILES_AT_ONCE = 8;
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final Target target;
    private final String schema;
    private final String folder;
    private final S3Folder location;
    private final String name;
    private final StateFolder state;
    private final Listings listings;
    private final FileMover mover;
    private final PublishedTables tables;
    private final ScanCacheStore caches;
    private final Optional<Instant> before;
    private final AwsClients aws;
    private final Clock clock;

    private record Plan(List<Change.MoveFile> moves, Findings findings) {}

    /** With {@code before}, a person says when the newest load began, and nothing else is asked to prove it. */
    public Retire(Target target, String schema, String folder, Optional<Instant> before, AwsClients aws, Clock clock) {
        this.target = target;
        this.schema = schema;
        this.folder = folder;
        this.location = target.lake().child(schema).child(folder);
        this.name = target.tableName(schema, folder);
        this.state = new StateFolder(aws, target.stateLocation(), schema);
        this.listings = new Listings(aws.s3(), target.naming());
        this.mover = new FileMover(aws, location.bucket());
        this.tables = new PublishedTables(new GlueDatabase(aws.glue(), target.database()));
        this.caches = new ScanCacheStore(state);
        this.before = before;
        this.aws = aws;
        this.clock = clock;
    }

    /** Reports the plan, and writes nothing. */
    public Report plan() {
        Plan plan = survey();
        return report(true, List.copyOf(plan.moves()), plan.findings(), Optional.empty());
    }

    /**
     * Applies the plan, as a run that can be undone. No sync moves the schema's files meanwhile.
     *
     * @param onPlanned is told the path of each file, before any has moved
     * @throws RefusedException as busy, when another run is moving them
     */
    public Report apply(
            RunId run, Supplier<RunHeader> header, Consumer<String> onPlanned, BiConsumer<String, MovedFile> onMove) {
        JournalWriter journal = new JournalWriter(state, run, () -> header.get().as(RunHeader.RETIRE), 0, clock);
        ApplyResult result;
        try (MoveLock lock = MoveLock.onSchema(state, run)) {
            Plan plan = survey();
            if (plan.moves().isEmpty()) {
                return report(false, List.of(), plan.findings(), Optional.empty());
            }
            plan.moves()
                    .forEach(
                            move -> onPlanned.accept(location.pathOf(move.file().key())));
            remember();
            result = new PlanApplier(mover, tables, target.lake(), journal, Deadline.NONE, onMove)
                    .apply(List.of(new TablePlan(name, location, List.copyOf(plan.moves()))), lock::isHeld)
                    .get(0);
        }
        Optional<String> error = result.failure().map(ApplyResult.Failure::reason);
        if (error.isEmpty() && !result.remaining().isEmpty()) {
            error = Optional.of("Its files changed meanwhile, so some of the older load are left. Run it again.");
        }
        if (error.isEmpty() && before.isPresent()) {
            error = republishViews(journal);
        }
        Report report = report(false, result.applied(), Findings.NONE, error);
        journal.close(report.outcome());
        Optional<String> id = result.mayHaveWritten() ? Optional.of(run.text()) : Optional.empty();
        report = report.with(id, List.of()).warning(journal.problem().map(StateProblem::warning));
        Predicate<Finding> cured =
                finding -> finding.remedy().runs(Cure.Action.RETIRE) && !OutdatedChanges.cause(finding);
        return error.isPresent()
                ? report
                : report.warning(new ProblemStore(state).tryUpdate(problems -> problems.without(name, cured)));
    }

    /** While the reload was in doubt, the views counted the changes from before it. Returns why they still do, if they do. */
    private Optional<String> republishViews(JournalWriter journal) {
        if (family().own(DerivedTable.CURRENT).isEmpty()) {
            return Optional.empty();
        }
        SyncJob job =
                new SyncJob(target, schema, Set.of(folder), new SyncMode(Engine.DIRECT, ScanMode.NEW, false), clock);
        Optional<String> error;
        try {
            Report synced = new Sync(aws, progress -> {}).applyWithin(job, journal);
            error = synced.tables().stream()
                    .flatMap(table -> table.error().stream())
                    .findFirst()
                    .or(synced::error);
        } catch (RefusedException | AwsException e) {
            error = Optional.ofNullable(e.getMessage());
        }
        return error.map(
                "The older load is retired, but the views count the changes from before the newer one until a sync succeeds. "
                        ::concat);
    }

    private TableFamily family() {
        return TableFamily.read(name, location, Set.of(), tables::definition);
    }

    /** If the run is cut off, the files that have gone must still prove the rest to be older. */
    private void remember() {
        try {
            if (!caches.save(location)) {
                throw RefusedException.busy(
                        "A sync is reading " + location.uri() + ". Try again when it has finished.");
            }
        } catch (AwsException e) {
            throw new TableFailedException("Cannot retire anything because " + state.whyUnwritable(e));
        }
    }

    private Plan survey() {
        caches.load(location);
        TableSettings settings = target.table(schema, folder);
        TableSurvey survey = new Surveyor(listings, ScanMode.FULL).survey(location);
        Optional<TableDefinition> published = family().base();
        requireATable(survey, settings, published);
        Layout layout = published
                .flatMap(PublishedLayout::of)
                .or(settings::layout)
                .or(target.partitioning()::layout)
                .orElse(Layout.NONE);
        ScanCache cache = caches.recall(location, survey.loads());
        FullLoads fullLoads = new LayoutCoverage(survey, layout, false).fullLoads();
        LoadSurvey loads =
                new LoadSurvey(survey, () -> listings.files(location), fullLoads, cache.loads(), target.naming());
        try {
            if (before.isPresent()) {
                List<LakeFile> older = loads.declareReload(before.get(), mover::inspect);
                requireAWholeLoad(
                        survey.loads().stream()
                                .filter(not(Set.copyOf(older)::contains))
                                .toList(),
                        fullLoads);
                caches.stage(location, cache);
                return moves(older, before.get());
            }
            Optional<Reload> reload = loads.lastReload(List.of(), mover::inspect)
                    .filter(found -> !found.older().isEmpty());
            Optional<KnownLoads.Restart> restart = cache.loads().restart();
            List<LakeFile> files = new ArrayList<>(
                    new OutdatedChanges(target, location, listings, mover).toRetire(state, name, restart));
            if (!files.isEmpty()) {
                giveUp(files, cache);
            }
            caches.stage(location, cache);
            if (reload.isEmpty()) {
                return files.isEmpty()
                        ? new Plan(List.of(), Findings.NONE)
                        : moves(files, restart.orElseThrow().began());
            }
            if (!reload.get().certain()) {
                String table = published.map(TableDefinition::name).orElse(name);
                String query = ExampleQueries.loadFiles(target.database(), table);
                return refused(reload.get().finding(query).asConflict());
            }
            boolean unread = survey.loads().stream()
                    .anyMatch(file -> cache.loads().of(file).content().isEmpty());
            if (unread
                    && settings.columns().log().timestampColumn().isPresent()
                    && reload.get().evidence() != Reload.Evidence.REPEATED_NAME) {
                return refused(FindingKind.UNCERTAIN_RELOAD
                        .conflict("Only S3's times tell its loads apart so far.")
                        .cure(
                                "Run gluesmith sync --scan full first, which reads the rows' own.",
                                Cure.Action.FULL_SYNC));
            }
            files.addAll(loads.superseded(reload.get()));
            return moves(files, reload.get().began());
        } catch (FileChangedException e) {
            throw new TableFailedException(e.getMessage() + " Run it again when the full load has ended.");
        }
    }

    /** So that no sync misses these change files. */
    private void giveUp(List<LakeFile> changes, ScanCache cache) {
        ChangeCensus census = caches.census(location, false);
        listings.files(location).forEach(census::add);
        cache.saw(cache.seen().with(census.stretches(gap -> true, changes)));
    }

    private void requireATable(TableSurvey survey, TableSettings settings, Optional<TableDefinition> published) {
        if (settings.exclude()) {
            throw refusal(TableSettings.EXCLUDED);
        }
        if (survey.openFormat().isPresent()) {
            throw refusal(survey.openFormat().get().whySkipped());
        }
        if (settings.keepLoads()) {
            throw refusal("It has keepLoads: true in gluesmith.yaml.");
        }
        FolderCheck check = new FolderCheck(survey);
        Optional<String> doubt = check.byNames();
        if (doubt.isPresent() && settings.layout().isEmpty()) {
            throw refusal("It is no table, since " + doubt.get());
        }
        if (published.isEmpty() && check.hasOnlySegments()) {
            throw refusal(
                    "All its files are in subfolders, as a schema's are. Sync it first, which checks that it is one table.");
        }
    }

    private RefusedException refusal(String reason) {
        return RefusedException.invalid("Cannot retire anything of " + location.uri() + ". " + reason);
    }

    private void requireAWholeLoad(List<LakeFile> left, FullLoads loads) {
        if (left.isEmpty()) {
            throw refusal(
                    "No LOAD file was written since that time, so none would be left. Give the time at which the newer load began.");
        }
        List<LakeFile> headless = loads.withoutFirst(left);
        if (!headless.isEmpty()) {
            throw refusal("That time is in the midst of a load: it would leave "
                    + FileTally.of(headless).describe()
                    + " without the first file of that load. Give the time at which the newer load began.");
        }
    }

    private Plan moves(List<LakeFile> files, Instant began) {
        S3Folder into =
                target.lake().child("_retired").child(schema).child(folder).child("before-" + TIME.format(began));
        List<Lineage> lineages = Parallel.map(
                files,
                FILES_AT_ONCE,
                file -> mover.inspect(location.key(file.path()))
                        .filter(found -> found.file().equals(FileVersion.of(location, file)))
                        .orElseThrow(() -> new FileChangedException(location.key(file.path()))));
        List<String> archived = lineages.stream()
                .filter(Lineage::archived)
                .map(file -> location.pathOf(file.file().key()))
                .toList();
        if (!archived.isEmpty()) {
            return refused(FindingKind.ARCHIVED
                    .conflict(
                            "Some of the older load is archived, and cannot be moved: " + Words.choices(archived) + ".")
                    .about(archived)
                    .cure(Lineage.UNARCHIVE));
        }
        Stream<Change.MoveFile> moves = lineages.stream()
                .map(file -> new Change.MoveFile(
                        file.file(),
                        file.origin(),
                        into.key(location.pathOf(file.file().key()))));
        return new Plan(moves.toList(), Findings.NONE);
    }

    private static Plan refused(Finding conflict) {
        return new Plan(List.of(), Findings.of(conflict));
    }

    private Report report(boolean dryRun, List<Change> moves, Findings findings, Optional<String> error) {
        ChangeSummary summary = ChangeSummary.NOTHING.plus(location, moves);
        Findings addressed = findings.addressedTo(target.addressOf(schema, folder));
        TableReport table = summary.report(name, location, addressed, error, Optional.empty());
        return Report.finished(target.subject(List.of(schema)), dryRun, List.of(table));
    }

    public static List<Line> lines(Report report) {
        TableReport table = report.tables().get(0);
        String files = Words.count(table.movedFileCount(), "file") + " of " + table.name();
        String headline = switch (table.status()) {
            case UNCHANGED -> table.name() + " has no older full load, so nothing is to be retired.";
            case CONFLICT -> "Nothing of " + table.name() + " was retired.";
            default ->
                report.dryRun()
                        ? "Would retire " + files + " (dry run, nothing was written)."
                        : "Retired " + files + ".";
        };
        List<Line> lines = new ArrayList<>(List.of(Line.heading(headline)));
        report.warnings().forEach(warning -> lines.add(ReportText.warning(warning)));
        ReportText.details(table).forEach(line -> lines.add(line.indented()));
        report.run().ifPresent(run -> lines.addAll(List.of(ReportText.BLANK, Line.plain(ReportText.runNote(run)))));
        return lines;
    }
}
