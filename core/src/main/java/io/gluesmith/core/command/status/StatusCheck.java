package io.gluesmith.core.command.status;

import static java.util.function.Predicate.not;

import io.gluesmith.core.aws.client.AwsClients;
import io.gluesmith.core.aws.client.AwsException;
import io.gluesmith.core.aws.client.Parallel;
import io.gluesmith.core.aws.glue.GlueDatabase;
import io.gluesmith.core.aws.glue.StoredTable;
import io.gluesmith.core.aws.s3.FileBytes;
import io.gluesmith.core.aws.s3.Listings;
import io.gluesmith.core.command.sync.SchemaTasks;
import io.gluesmith.core.config.TableSettings;
import io.gluesmith.core.config.Target;
import io.gluesmith.core.engine.published.FileCheck;
import io.gluesmith.core.engine.survey.OpenFormat;
import io.gluesmith.core.model.lake.FileActivity;
import io.gluesmith.core.model.lake.FileChangedException;
import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.partition.Layout;
import io.gluesmith.core.model.partition.PatternLayout;
import io.gluesmith.core.model.report.TableOutcome;
import io.gluesmith.core.model.table.DerivedTable;
import io.gluesmith.core.model.table.PublishedLayout;
import io.gluesmith.core.model.table.TableDefinition;
import io.gluesmith.core.model.table.TableFamily;
import io.gluesmith.core.model.table.TableNames;
import io.gluesmith.core.model.table.TableOwnership;
import io.gluesmith.core.model.text.Words;
import io.gluesmith.core.read.olake.OlakeCatalog;
import io.gluesmith.core.state.folder.StateFolder;
import io.gluesmith.core.state.folder.UnreadableStateException;
import io.gluesmith.core.state.problems.OpenProblems;
import io.gluesmith.core.state.problems.ProblemStore;
import io.gluesmith.core.state.scancache.ScanCacheStore;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Judges each table of one schema. It writes nothing, and opens at most a table's newest file, if no sync has read that. */
public final class StatusCheck {
    public static final Duration USUAL_STALE_AFTER = Duration.ofDays(2);

    private static final int TABLES_AT_ONCE = 8;

    private final Target target;
    private final String schema;
    private final S3Folder root;
    private final Listings listings;
    private final FileBytes bytes;
    private final GlueDatabase catalog;
    private final OlakeCatalog olake;
    private final StateFolder state;
    private final Duration staleAfter;
    private final Instant now;

    private record Verdict(TableState state, String reason) {}

    public StatusCheck(Target target, String schema, AwsClients aws, Optional<Duration> staleAfter, Instant now) {
        this.target = target;
        this.schema = schema;
        this.root = target.lake().child(schema);
        this.listings = new Listings(aws.s3(), target.naming());
        this.bytes = new FileBytes(aws.s3());
        this.catalog = new GlueDatabase(aws.glue(), target.database());
        this.olake = SchemaTasks.olakeCatalog(target, aws);
        this.state = new StateFolder(aws, target.stateLocation(), schema);
        this.staleAfter = staleAfter.or(target.autoSync()::staleAfter).orElse(USUAL_STALE_AFTER);
        this.now = now;
    }

    /** Judges these folders, or with none all, and then also the tables whose folders have gone. */
    public StatusReport run(Set<String> wanted) {
        Set<String> folders = new TreeSet<>(wanted.isEmpty() ? listings.folderNames(root) : wanted);
        Map<String, TableDefinition> published = new HashMap<>();
        catalog.tablesMatching(Stream.concat(
                                Stream.of(TableNames.prefixOf(schema) + ".*"),
                                folders.stream()
                                        .flatMap(folder -> target.table(schema, folder).name().stream())
                                        .map(name -> name + ".*"))
                        .toList())
                .map(StoredTable::definition)
                .filter(table -> !DerivedTable.CURRENT.is(table) && !DerivedTable.HISTORY.is(table))
                .forEach(table -> published.put(table.name(), table));
        published.values().stream()
                .filter(table -> wanted.isEmpty() && TableOwnership.isOurs(table))
                .flatMap(table -> table.location().stream())
                .filter(location -> location.parent().equals(Optional.of(root)))
                .forEach(location -> folders.add(location.name()));
        folders.removeIf(folder -> target.table(schema, folder).exclude());

        List<String> warnings = new ArrayList<>();
        OpenProblems problems = problems(warnings);
        List<TableStatus> tables =
                Parallel.map(List.copyOf(folders), TABLES_AT_ONCE, folder -> table(folder, published, problems))
                        .stream()
                        .flatMap(Optional::stream)
                        .toList();
        return StatusReport.of(target.subject(List.of(schema)), now, warnings, tables);
    }

    private OpenProblems problems(List<String> warnings) {
        try {
            return new ProblemStore(state).read();
        } catch (UnreadableStateException | AwsException e) {
            warnings.add("Conflicts and failures in " + schema + " are not shown. " + e.getMessage());
            return OpenProblems.NONE;
        }
    }

    /** Empty for a folder that a sync would skip. */
    private Optional<TableStatus> table(String folder, Map<String, TableDefinition> published, OpenProblems problems) {
        String name = target.tableName(schema, folder);
        TableFamily family =
                TableFamily.read(name, root.child(folder), Set.of(), each -> Optional.ofNullable(published.get(each)));
        try {
            FileActivity known = new ScanCacheStore(state)
                    .recall(family.location(), List.of())
                    .activity();
            Optional<PatternLayout> pattern = PublishedLayout.patternOf(family.base());
            // The times in a table without DMS's names are S3's.
            ZoneId zone =
                    pattern.isPresent() ? ZoneOffset.UTC : target.partitioning().zone();
            List<LakeFile> listed = new RecentFiles(
                            listings.writtenBy(target.naming(pattern)),
                            family.location(),
                            family.base().flatMap(PublishedLayout::of).orElse(Layout.NONE),
                            LocalDateTime.ofInstant(now, zone))
                    .since(known);
            FileActivity.Builder builder = new FileActivity.Builder(known);
            listed.stream().filter(known::precedes).forEach(builder::add);
            FileActivity activity = builder.build();
            if (family.base().isEmpty()
                    && (activity.lastFile().isEmpty()
                            || listed.stream()
                                    .anyMatch(file ->
                                            OpenFormat.markedBy(file.path()).isPresent()))) {
                return Optional.empty();
            }

            Optional<Instant> lastFile =
                    activity.lastFile().map(time -> time.atZone(zone).toInstant());
            Optional<Verdict> verdict = recorded(name, problems)
                    .or(() -> pending(
                            folder,
                            family,
                            known,
                            listed.stream().filter(not(LakeFile::ignored)).toList()))
                    .or(() -> stale(lastFile, pattern.isPresent() ? "what writes it" : "its DMS task"));
            return Optional.of(new TableStatus(
                    name,
                    family.location().uri(),
                    verdict.map(Verdict::state).orElse(TableState.OK),
                    lastFile,
                    verdict.map(Verdict::reason),
                    activity.filesPerDay()));
        } catch (AwsException e) {
            return Optional.of(new TableStatus(
                    name,
                    family.location().uri(),
                    TableState.FAILED,
                    Optional.empty(),
                    Optional.of("It cannot be checked. " + e.reason()),
                    new TreeMap<>()));
        }
    }

    private Optional<Verdict> recorded(String name, OpenProblems problems) {
        Stream<String> mirror = target.mirror().stream().map(any -> DerivedTable.MIRROR.nameFor(name));
        return Stream.concat(Stream.of(name), mirror)
                .flatMap(each -> Stream.ofNullable(problems.tables().get(each)))
                .findFirst()
                .map(problem -> new Verdict(
                        problem.status() == TableOutcome.FAILED ? TableState.FAILED : TableState.CONFLICT,
                        String.join(" ", problem.reasons())));
    }

    private Optional<Verdict> pending(String folder, TableFamily family, FileActivity known, List<LakeFile> listed) {
        String cure = " Run gluesmith sync --schema " + schema + " --table " + folder + ".";
        if (family.base().isEmpty()) {
            return Optional.of(new Verdict(TableState.UNPUBLISHED, "No table reads its folder." + cure));
        }
        TableSettings settings = target.table(schema, folder);
        Optional<PatternLayout> pattern = PublishedLayout.patternOf(family.base());
        if (settings.patternOr(olake.patternOf(schema, folder))
                .filter(wanted -> !pattern.equals(Optional.of(wanted)))
                .isPresent()) {
            return Optional.of(new Verdict(TableState.BEHIND, "It is not yet published by its pattern." + cure));
        }
        FileCheck check = new FileCheck(
                target,
                settings,
                family,
                pattern.map(
                        any -> catalog.partitions(family.base().orElseThrow().name())::all),
                bytes,
                now);
        List<LakeFile> unseen = listed.stream().filter(known::precedes).toList();
        boolean reloaded = known.lastFile().isPresent() && unseen.stream().anyMatch(LakeFile::isLoad);
        boolean exposes = family.log().stream()
                .flatMap(log -> log.columns().stream())
                .anyMatch(column -> settings.columns().excluded().matches(column.name()));
        return listed.stream()
                .filter(file -> pattern.isPresent() || file.isLoad() || known.precedes(file))
                .flatMap(file -> check.byPath(file).stream())
                .findFirst()
                .or(() ->
                        Optional.of("A full load has come since the last sync.").filter(text -> reloaded))
                .or(() -> Optional.of("It still has a column that excludeColumns leaves out.")
                        .filter(text -> exposes))
                .or(() -> unseen.stream().max(LakeFile.OLDEST_FIRST).flatMap(file -> contentOf(file, check)))
                .map(reason -> new Verdict(TableState.BEHIND, reason + cure));
    }

    private static Optional<String> contentOf(LakeFile file, FileCheck check) {
        try {
            return check.byContent(file);
        } catch (FileChangedException movedMeanwhile) {
            return Optional.empty();
        }
    }

    private Optional<Verdict> stale(Optional<Instant> lastFile, String writer) {
        if (lastFile.isEmpty()) {
            return Optional.of(
                    new Verdict(
                            TableState.STALE,
                            "Its folder has no files, as happens when DMS captures a DROP or TRUNCATE of the source table. Drop the table, or wait for it to be loaded again."));
        }
        Duration age = Duration.between(lastFile.get(), now);
        return Optional.of(new Verdict(
                        TableState.STALE,
                        "No file has come for " + Words.duration(age)
                                + ". If the source table has changed since, check " + writer + "."))
                .filter(verdict -> age.compareTo(staleAfter) > 0);
    }
}
