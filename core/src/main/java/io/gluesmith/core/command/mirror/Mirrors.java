package io.gluesmith.core.command.mirror;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import io.gluesmith.core.aws.athena.AthenaQueries;
import io.gluesmith.core.aws.athena.Workgroup;
import io.gluesmith.core.aws.client.AwsClients;
import io.gluesmith.core.aws.client.Deadline;
import io.gluesmith.core.aws.client.Parallel;
import io.gluesmith.core.aws.client.Polling;
import io.gluesmith.core.config.MirrorSettings;
import io.gluesmith.core.config.Target;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.report.TableReport;
import io.gluesmith.core.model.table.DerivedTable;
import io.gluesmith.core.model.table.TableDefinition;
import io.gluesmith.core.model.text.Words;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.athena.AthenaClient;

/** Refreshes a schema's mirrors a few at a time. Each call does what can be done at once, and the caller waits between calls. */
public final class Mirrors {

    /** Half of the 20 queries that an account may run at once, at the least. */
    private static final int AT_ONCE = 10;

    private final Target target;
    private final String schema;
    private final List<String> folders;
    private final AwsClients aws;
    private final Supplier<AthenaClient> client;
    private final Clock clock;
    private final boolean mayDrop;
    private @Nullable AthenaQueries athena;

    /**
     * How far the refreshes have come. Its JSON form travels in an execution.
     *
     * @param begun how many of the tables have been begun
     */
    public record Progress(int begun, List<RefreshProgress> waiting, List<TableReport> ended) {

        public static final Progress START = new Progress(0, List.of(), List.of());
    }

    /** The folders are the same in every call. Athena is reached only if some mirror needs a statement. */
    public Mirrors(
            Target target,
            String schema,
            List<String> folders,
            AwsClients aws,
            Supplier<AthenaClient> client,
            Clock clock,
            boolean mayDrop) {
        this.target = target;
        this.schema = schema;
        this.folders = folders.stream()
                .filter(folder -> target.table(schema, folder).isMirrored())
                .toList();
        this.aws = aws;
        this.client = client;
        this.clock = clock;
        this.mayDrop = mayDrop;
    }

    /** The folder in which a table's mirror has its own. */
    public static S3Folder homeOf(Target target, String table) {
        return target.mirror()
                .orElseThrow()
                .location()
                .child(target.database())
                .child(DerivedTable.MIRROR.nameFor(table));
    }

    /** Athena takes no property of ours on an Iceberg table, so a mirror is known by where it is. */
    public static boolean isOurs(TableDefinition table, S3Folder home) {
        return table.parameter("table_type").filter("ICEBERG"::equalsIgnoreCase).isPresent()
                && folderOf(table).filter(home::contains).isPresent();
    }

    /** An Iceberg table's folder. Not every engine gives Glue a location, and all say where the metadata is. */
    static Optional<S3Folder> folderOf(TableDefinition table) {
        return table.parameter("metadata_location")
                .flatMap(file -> S3Folder.parse(file.replaceFirst("/+metadata/[^/]*$", "")));
    }

    public Progress advance(Progress before, Deadline deadline) {
        List<RefreshProgress> waiting = new ArrayList<>();
        List<TableReport> ended = new ArrayList<>(before.ended());
        int begun = before.begun();
        List<RefreshProgress> due = before.waiting();
        do {
            for (TableMirror.Step step : Parallel.map(
                    due, AT_ONCE, refresh -> mirror(refresh.folder()).advance(refresh))) {
                if (step instanceof TableMirror.Waiting still) {
                    waiting.add(still.refresh());
                } else if (step instanceof TableMirror.Ended end) {
                    ended.add(end.report());
                }
            }
            due = folders.stream()
                    .skip(begun)
                    .limit(deadline.hasPassed() ? 0 : AT_ONCE - waiting.size())
                    .map(RefreshProgress::of)
                    .toList();
            begun += due.size();
        } while (!due.isEmpty());
        return new Progress(begun, waiting, ended);
    }

    public boolean hasEnded(Progress progress) {
        return progress.waiting().isEmpty() && progress.begun() >= folders.size();
    }

    /** The reports as things stand. A refresh that has not ended says so. */
    public List<TableReport> reports(Progress progress) {
        Stream<RefreshProgress> unfinished = Stream.concat(
                progress.waiting().stream(),
                folders.stream().skip(progress.begun()).map(RefreshProgress::of));
        return Stream.concat(
                        progress.ended().stream(),
                        unfinished.map(refresh -> mirror(refresh.folder()).unfinished(refresh)))
                .sorted(comparing(TableReport::name))
                .toList();
    }

    /** Refreshes them all in this process. */
    public List<TableReport> refresh(Consumer<String> onProgress) {
        AtomicReference<Progress> progress = new AtomicReference<>(Progress.START);
        return reports(Polling.until(Duration.ofMillis(100), Duration.ofSeconds(3), () -> {
            Progress now = advance(requireNonNull(progress.get()), Deadline.NONE);
            progress.set(now);
            onProgress.accept(schema + ": " + now.ended().size() + " of " + Words.count(folders.size(), "mirror"));
            return Optional.of(now).filter(this::hasEnded);
        }));
    }

    /** What each refresh would begin with. It runs no statement. */
    public List<TableReport> dryRun() {
        return Parallel.map(folders, AT_ONCE, folder -> mirror(folder).dryRun(RefreshProgress.of(folder)));
    }

    private TableMirror mirror(String folder) {
        return new TableMirror(target, schema, folder, aws, this::athena, clock, mayDrop);
    }

    private synchronized AthenaQueries athena() {
        if (athena == null) {
            MirrorSettings settings = target.mirror().orElseThrow();
            AthenaClient opened = client.get();
            athena = new AthenaQueries(
                    opened,
                    Workgroup.find(opened, settings.workgroup(), Optional.of(settings.results())),
                    Optional.of(target.database()),
                    settings.kmsKey());
        }
        return athena;
    }
}
