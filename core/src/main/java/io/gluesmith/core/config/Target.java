package io.gluesmith.core.config;

import io.gluesmith.core.aws.crawler.CrawlerSpec;
import io.gluesmith.core.model.lake.FileNamingConvention;
import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.lake.StateLocation;
import io.gluesmith.core.model.partition.Layout;
import io.gluesmith.core.model.partition.PatternLayout;
import io.gluesmith.core.model.report.RunSubject;
import io.gluesmith.core.model.settings.ColumnSettings;
import io.gluesmith.core.model.settings.SourceTable;
import io.gluesmith.core.model.table.LogColumns;
import io.gluesmith.core.model.table.TableNames;
import io.gluesmith.core.model.text.Glob;
import io.gluesmith.core.read.dms.DmsFileNaming;
import io.gluesmith.core.read.olake.OlakeFileNaming;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import software.amazon.awssdk.regions.Region;

/**
 * One lake, and the database that its tables are published in.
 *
 * @param state where the journal is kept
 * @param scanBudget how many files of a table one sync reads, beyond samples
 * @param defaults what holds for each table that does not say otherwise
 * @param sourceColumns the address or path of an export of the source's catalog
 * @param holdsNewColumns whether only a person's run may add a column
 * @param needsApproval whether a new ticket gets only its plan
 * @param schemas the schemas that may be synced; when empty, all may
 * @param tables settings by {@code schema/table}, spelled as the folders are, or as a {@link Glob}
 */
public record Target(
        String environment,
        Region region,
        S3Folder lake,
        S3Folder state,
        String database,
        String stagingDatabase,
        Engine engine,
        int scanBudget,
        Partitioning partitioning,
        TableSettings defaults,
        Optional<String> sourceColumns,
        Optional<MirrorSettings> mirror,
        AutoSync autoSync,
        boolean holdsNewColumns,
        boolean needsApproval,
        Access access,
        List<String> schemas,
        Map<String, TableSettings> tables) {

    static final int USUAL_SCAN_BUDGET = 200;

    /** How the lake's folders are written, and what may be done about them. OLake's catalog is an address or a path. */
    public record Partitioning(
            Optional<Layout> layout,
            Optional<ZoneId> timezone,
            Optional<LocalDate> rangeStart,
            boolean moveFiles,
            boolean registerPartitions,
            Optional<String> olakeCatalog) {

        /** The zone that folders are named in. DMS's default is UTC. */
        public ZoneId zone() {
            return timezone.orElse(ZoneOffset.UTC);
        }
    }

    /**
     * The ARNs by which the lake is reached.
     *
     * @param role what the workflow assumes when the lake is in another account
     * @param moverRole what the step that moves files assumes in its place, since only that one may delete
     */
    public record Access(
            Optional<String> crawlerRole,
            Optional<String> role,
            Optional<String> moverRole,
            Optional<String> kmsKey,
            Optional<String> catalogKmsKey,
            Optional<String> stateKmsKey) {
        public static final Access NONE = new Access(
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty());

        /** The lake's account, if it is not Gluesmith's own. */
        public Optional<String> account() {
            return role.map(Access::accountOf);
        }

        static String accountOf(String arn) {
            return arn.split(":")[4];
        }
    }

    /** A target with no configuration behind it, and so without an environment. */
    public static Target of(Region region, S3Folder lake, String database) {
        return new Target(
                "",
                region,
                lake,
                stateIn(lake),
                database,
                stagingFor(database),
                Engine.DIRECT,
                USUAL_SCAN_BUDGET,
                new Partitioning(Optional.empty(), Optional.empty(), Optional.empty(), true, false, Optional.empty()),
                TableSettings.DEFAULT,
                Optional.empty(),
                Optional.empty(),
                AutoSync.OFF,
                false,
                false,
                Access.NONE,
                List.of(),
                Map.of());
    }

    static S3Folder stateIn(S3Folder lake) {
        return lake.child("_gluesmith");
    }

    /**
     * Reads a state folder that someone typed.
     *
     * @throws IllegalArgumentException when it would be taken for a schema, or holds the lake
     */
    public static S3Folder stateFor(S3Folder lake, String address) {
        S3Folder state = S3Folder.of(address);
        if (state.contains(lake)
                || (lake.contains(state)
                        && !LakeFile.hidden(lake.pathOf(state.prefix()).split("/")[0]))) {
            throw new IllegalArgumentException(
                    "give a folder apart from the lake, or one directly within it whose name starts with _");
        }
        return state;
    }

    /** Unless the state has its own, the lake's KMS key serves it too, where the two share a bucket. */
    public Optional<String> stateKmsKey() {
        return access.stateKmsKey()
                .or(() -> access.kmsKey().filter(key -> state.bucket().equals(lake.bucket())));
    }

    public StateLocation stateLocation() {
        return new StateLocation(state, stateKmsKey(), lake, database);
    }

    public CrawlerSpec crawler(String schema) {
        return new CrawlerSpec(environment, lake.child(schema), database, stagingDatabase);
    }

    static String stagingFor(String database) {
        return database + "_gluesmith_staging";
    }

    /** With whichever of these are given in place of its own. */
    public Target with(
            Optional<Layout> layout,
            Optional<ZoneId> timezone,
            Optional<String> crawlerRole,
            Optional<S3Folder> otherState) {
        return new Target(
                environment,
                region,
                lake,
                otherState.orElse(state),
                database,
                stagingDatabase,
                engine,
                scanBudget,
                new Partitioning(
                        layout.or(partitioning::layout),
                        timezone.or(partitioning::timezone),
                        partitioning.rangeStart(),
                        partitioning.moveFiles(),
                        partitioning.registerPartitions(),
                        partitioning.olakeCatalog()),
                defaults,
                sourceColumns,
                mirror,
                autoSync,
                holdsNewColumns,
                needsApproval,
                new Access(
                        crawlerRole.or(access::crawlerRole),
                        access.role(),
                        access.moverRole(),
                        access.kmsKey(),
                        access.catalogKmsKey(),
                        access.stateKmsKey()),
                schemas,
                tables);
    }

    /** With whichever of these are given in place of its own. */
    public Target with(LogColumns log, Optional<String> otherSourceColumns) {
        return with(
                partitioning,
                defaults.with(log.or(defaults.log())),
                otherSourceColumns.or(this::sourceColumns),
                mirror,
                tables);
    }

    public Target with(MirrorSettings other) {
        return with(partitioning, defaults, sourceColumns, Optional.of(other), tables);
    }

    /** With another catalog of OLake's if one is given, and these patterns by {@code schema/table}. */
    public Target with(Optional<String> olakeCatalog, Map<String, PatternLayout> patterns) {
        Map<String, TableSettings> all = new LinkedHashMap<>(tables);
        patterns.forEach((table, pattern) ->
                all.put(table, all.getOrDefault(table, TableSettings.DEFAULT).with(pattern)));
        return with(
                new Partitioning(
                        partitioning.layout(),
                        partitioning.timezone(),
                        partitioning.rangeStart(),
                        partitioning.moveFiles(),
                        partitioning.registerPartitions(),
                        olakeCatalog.or(partitioning::olakeCatalog)),
                defaults,
                sourceColumns,
                mirror,
                all);
    }

    private Target with(
            Partitioning otherPartitioning,
            TableSettings otherDefaults,
            Optional<String> otherSourceColumns,
            Optional<MirrorSettings> otherMirror,
            Map<String, TableSettings> otherTables) {
        return new Target(
                environment,
                region,
                lake,
                state,
                database,
                stagingDatabase,
                engine,
                scanBudget,
                otherPartitioning,
                otherDefaults,
                otherSourceColumns,
                otherMirror,
                autoSync,
                holdsNewColumns,
                needsApproval,
                access,
                schemas,
                otherTables);
    }

    /** The program that writes the lake, where a table has no pattern. */
    public FileNamingConvention writer() {
        return DmsFileNaming.DMS;
    }

    public FileNamingConvention writer(Optional<PatternLayout> pattern) {
        return pattern.<FileNamingConvention>map(OlakeFileNaming::new).orElseGet(this::writer);
    }

    /** Whether some of its tables may be written by a pattern. */
    public boolean hasPatterns() {
        return partitioning.olakeCatalog().isPresent()
                || tables.values().stream().anyMatch(table -> table.pattern().isPresent());
    }

    public boolean registersPartitions() {
        return partitioning.registerPartitions() || hasPatterns();
    }

    /** The addresses or paths of the files that its settings name. */
    public List<String> files() {
        return Stream.concat(sourceColumns.stream(), partitioning.olakeCatalog().stream())
                .toList();
    }

    public String label() {
        return environment + " " + region.id();
    }

    /** A table's own entry wins, and then each pattern that matches it, in the order of the file, and then the target. */
    public TableSettings table(String schema, String table) {
        String path = schema + "/" + table;
        return tables.entrySet().stream()
                .filter(entry -> Glob.matches(entry.getKey(), path))
                .map(Map.Entry::getValue)
                .reduce(tables.getOrDefault(path, TableSettings.DEFAULT), TableSettings::or)
                .or(defaults.with(defaults.log().withKey(List.of())));
    }

    /** A table's own key wins, then the source's, and then the target's. */
    public ColumnSettings columns(String schema, String table, Optional<SourceTable> source) {
        TableSettings own = table(schema, table);
        return new ColumnSettings(
                own.pins(), own.csv(), own.log(), defaults.log().primaryKey(), source, own.excludedColumns(), false);
    }

    public String tableName(String schema, String table) {
        return table(schema, table).name().orElseGet(() -> TableNames.of(schema, table));
    }

    public RunSubject subject(List<String> syncedSchemas) {
        return new RunSubject(
                Optional.of(environment).filter(name -> !name.isEmpty()),
                Optional.of(region.id()),
                Optional.of(database),
                syncedSchemas);
    }
}
