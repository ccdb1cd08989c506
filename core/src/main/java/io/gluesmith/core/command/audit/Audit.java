package io.gluesmith.core.command.audit;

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
import io.gluesmith.core.engine.published.ContentCheck;
import io.gluesmith.core.engine.published.FileProblem;
import io.gluesmith.core.engine.published.PartitionCoverage;
import io.gluesmith.core.engine.published.TableAudit;
import io.gluesmith.core.engine.survey.OpenFormat;
import io.gluesmith.core.model.finding.FindingKind;
import io.gluesmith.core.model.lake.FileTally;
import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.table.AthenaViews;
import io.gluesmith.core.model.table.DerivedTable;
import io.gluesmith.core.model.table.PublishedLayout;
import io.gluesmith.core.model.table.TableDefinition;
import io.gluesmith.core.model.table.TableFamily;
import java.time.Clock;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Pairs a schema's folders with the tables over them, whoever made those, and checks each pair. */
public final class Audit {
    private static final int FOLDERS_AT_ONCE = 8;

    private final Target target;
    private final AwsClients aws;
    private final Listings listings;
    private final Clock clock;

    public Audit(Target target, AwsClients aws, Clock clock) {
        this.target = target;
        this.aws = aws;
        this.listings = new Listings(aws.s3(), target.naming());
        this.clock = clock;
    }

    /** Audits these folders, or with none all. Progress is told each folder's name as it is begun, from many threads. */
    public List<AuditedTable> run(String schema, Set<String> folders, Consumer<String> progress) {
        S3Folder root = target.lake().child(schema);
        Listings.Children children = listings.children(root);
        Map<String, List<TableDefinition>> byFolder = new TreeMap<>();
        children.folders().forEach(folder -> byFolder.put(folder, new ArrayList<>()));
        new GlueDatabase(aws.glue(), target.database())
                .tables()
                .map(StoredTable::definition)
                .forEach(table -> table.location()
                        .or(() -> AthenaViews.source(table))
                        .filter(location -> root.contains(location) && !root.equals(location))
                        .map(location -> root.pathOf(location.prefix()).split("/", -1)[0])
                        .ifPresent(folder -> byFolder.computeIfAbsent(folder, unlisted -> new ArrayList<>())
                                .add(table)));
        if (!folders.isEmpty()) {
            byFolder.keySet().retainAll(folders);
        }

        List<AuditedTable> audited = new ArrayList<>();
        Parallel.map(List.copyOf(byFolder.entrySet()), FOLDERS_AT_ONCE, entry -> {
                    progress.accept(entry.getKey());
                    return folder(schema, entry.getKey(), entry.getValue());
                })
                .forEach(audited::addAll);
        if (folders.isEmpty()) {
            children.passedOver().stream()
                    .filter(not(byFolder::containsKey))
                    .forEach(folder -> passedOver(schema, folder).ifPresent(audited::add));
            looseFiles(schema, root).ifPresent(audited::add);
        }
        return new SyncFindings(target, aws, clock)
                .addTo(schema, audited).stream()
                        .map(table -> {
                            Map<String, String> address = target.addressOf(
                                    schema,
                                    S3Folder.parse(table.location())
                                            .orElseThrow()
                                            .name());
                            return table.with(table.findings().stream()
                                    .map(finding -> finding.addressedTo(address))
                                    .toList());
                        })
                        .toList();
    }

    private Optional<AuditedTable> passedOver(String schema, String folder) {
        S3Folder location = target.lake().child(schema).child(folder);
        String name = target.tableName(schema, folder);
        String why = "It is not published, because " + SchemaTasks.whyPassedOver(folder, target.naming());
        if (target.table(schema, folder).exclude()) {
            return Optional.of(AuditedTable.skipped(name, location, TableSettings.EXCLUDED));
        }
        return target.naming().isInternal(folder)
                ? Optional.of(AuditedTable.skipped(name, location, why))
                : unread(
                        name,
                        location,
                        listings.files(location),
                        new FileProblem(
                                FindingKind.NO_TABLE, "No table in " + target.database() + " reads this folder.", why));
    }

    /** The definitions are the tables over the folder, and the views of ours over those. */
    private List<AuditedTable> folder(String schema, String folder, List<TableDefinition> definitions) {
        List<TableDefinition> tables =
                definitions.stream().filter(table -> table.view().isEmpty()).toList();
        S3Folder location = target.lake().child(schema).child(folder);
        TableSettings settings = target.table(schema, folder);
        String name = target.tableName(schema, folder);
        try {
            Optional<String> skipped = settings.exclude()
                    ? Optional.of(TableSettings.EXCLUDED)
                    : OpenFormat.of(listings, location).map(OpenFormat::whySkipped);
            if (skipped.isPresent()) {
                return List.of(AuditedTable.skipped(name, location, skipped.get()));
            }
            if (tables.isEmpty()) {
                return unread(
                                name,
                                location,
                                listings.files(location),
                                new FileProblem(
                                        FindingKind.NO_TABLE,
                                        "No table in " + target.database() + " reads this folder.",
                                        FileProblem.SYNC))
                        .stream()
                        .toList();
            }
            return tables.stream()
                    .map(table -> audit(table, definitions, location, settings))
                    .toList();

        } catch (AwsException e) {
            return List.of(AuditedTable.failed(name, location, e.reason()));
        }
    }

    private AuditedTable audit(
            TableDefinition table, List<TableDefinition> definitions, S3Folder location, TableSettings settings) {
        PartitionCoverage coverage = PartitionCoverage.of(
                table,
                new GlueDatabase(aws.glue(), target.database()).partitions(table.name())::all,
                LocalDateTime.now(clock.withZone(ZoneOffset.UTC)));
        TableFamily family = TableFamily.read(
                DerivedTable.tableOf(table),
                table.location().orElseThrow(),
                Set.of(),
                name -> definitions.stream()
                        .filter(some -> some.name().equals(name))
                        .findFirst());
        ContentCheck content = ContentCheck.of(table, family, location, new FileBytes(aws.s3()), settings);
        TableAudit.Result result = new TableAudit(table, location, coverage, content)
                .run(listings.writtenBy(target.naming(PublishedLayout.patternOf(Optional.of(table))))
                        .files(location));
        return AuditedTable.of(DerivedTable.tableOf(table), location, result.files(), result.findings());
    }

    private Optional<AuditedTable> looseFiles(String schema, S3Folder root) {
        return unread(
                schema,
                root,
                listings.filesDirectlyIn(root),
                new FileProblem(
                        FindingKind.NO_TABLE,
                        "These files are in no table's folder.",
                        "Move them into one. If DMS wrote them, turn off PreserveTransactions on its endpoint."));
    }

    private static Optional<AuditedTable> unread(
            String name, S3Folder folder, Stream<LakeFile> files, FileProblem problem) {
        return Optional.of(files.filter(file -> !file.ignored() || file.isHiddenData())
                        .map(FileTally::of)
                        .reduce(FileTally.EMPTY, FileTally::plus))
                .filter(FileTally::any)
                .map(tally -> AuditedTable.of(name, folder, tally.count(), List.of(problem.about(folder, tally))));
    }
}
