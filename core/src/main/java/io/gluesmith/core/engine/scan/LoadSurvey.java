package io.gluesmith.core.engine.scan;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.gluesmith.core.aws.client.Parallel;
import io.gluesmith.core.engine.survey.TableSurvey;
import io.gluesmith.core.model.change.Change;
import io.gluesmith.core.model.lake.FileChangedException;
import io.gluesmith.core.model.lake.FileNamingConvention;
import io.gluesmith.core.model.lake.FileVersion;
import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.model.lake.Lineage;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.read.dms.FullLoads;
import io.gluesmith.core.read.dms.LoadFile;
import io.gluesmith.core.read.dms.Reload;
import io.gluesmith.core.read.dms.ReloadFinder;
import io.gluesmith.core.state.scancache.KnownLoad;
import io.gluesmith.core.state.scancache.KnownLoads;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers the evidence on a table's full loads: from the listing, the scan cache and, where they raise a doubt, the files' stamps. */
public final class LoadSurvey {

    private static final int FILES_AT_ONCE = 8;

    private final TableSurvey survey;
    private final S3Folder table;
    private final FullLoads loads;
    private final KnownLoads known;
    private final FileNamingConvention naming;
    private final Supplier<Stream<LakeFile>> files;
    private @Nullable ChangeTimeline changeTimes;
    private List<KnownLoad> gone = List.of();
    private List<KnownLoad> lost = List.of();
    private final List<String> replaced = new ArrayList<>();

    /** The table's files are asked for only where the times of its changes could settle a doubt. */
    public LoadSurvey(
            TableSurvey survey,
            Supplier<Stream<LakeFile>> files,
            FullLoads loads,
            KnownLoads known,
            FileNamingConvention naming) {
        this.files = files;
        this.survey = survey;
        this.table = survey.folder();
        this.loads = loads;
        this.known = known;
        this.naming = naming;
    }

    /**
     * Finds the table's last reload, and adds what it learns to the scan cache.
     *
     * @param moves those that are planned, so that files are named by the paths that they are about to have
     * @param inspect looks at the object with a key
     */
    public Optional<Reload> lastReload(List<Change.MoveFile> moves, Function<String, Optional<Lineage>> inspect) {
        Map<String, Change.MoveFile> moving = byPath(moves);
        survey.loads().stream().filter(file -> moving.containsKey(file.path())).forEach(file -> {
            Change.MoveFile move = requireNonNull(moving.get(file.path()));
            known.update(file, load -> load.from(move.origin()).moving(file, table.pathOf(move.to())));
        });
        if (!raisesDoubt()) {
            return Optional.empty();
        }
        learnOrigins(inspect);
        noteReplacements();
        Optional<Reload> reload = find(moving);
        noteRestart(reload.filter(Reload::certain), moving);
        gone = known.gone();
        lost = lost(reload, moving);
        if (reload.filter(found -> !found.older().isEmpty()).isEmpty()) {
            known.forgetGone(not(Set.copyOf(lost)::contains));
        }
        return reload;
    }

    private void learnOrigins(Function<String, Optional<Lineage>> inspect) {
        List<LakeFile> uninspected = survey.loads().stream()
                .filter(file -> known.of(file).origin().isEmpty())
                .toList();
        List<Optional<Lineage>> lineages =
                Parallel.map(uninspected, FILES_AT_ONCE, file -> inspect.apply(table.key(file.path())));
        for (int i = 0; i < uninspected.size(); i++) {
            LakeFile file = uninspected.get(i);
            Lineage lineage = lineages.get(i)
                    .filter(found -> found.file().equals(FileVersion.of(table, file)))
                    .orElseThrow(() -> new FileChangedException(table.key(file.path())));
            known.update(file, load -> load.from(lineage.origin()));
        }
    }

    /** A file that something other than a reload has put in another's place takes that one's place in its load too. */
    private void noteReplacements() {
        Map<String, KnownLoad> goneByPath = known.gone().stream()
                .collect(toMap(KnownLoad::path, load -> load, BinaryOperator.maxBy(comparing(KnownLoad::sighting))));
        Map<String, Integer> sightings = survey.loads().stream()
                .collect(toMap(loads::identity, file -> known.of(file).sighting(), Math::max));
        Set<FileVersion> origins = presentOrigins();
        Set<KnownLoad> succeeded = new HashSet<>();
        for (LakeFile file : survey.loads()) {
            KnownLoad now = known.of(file);
            KnownLoad old = goneByPath.get(file.path());
            if (old == null || old.sighting() >= now.sighting() || origins.contains(originOf(old))) {
                continue;
            }
            // DMS writes no LOAD file into a date folder, gives each load's rows new times, and begins with a segment's
            // first file.
            boolean byHand = (loads.dateFolderOf(file).isPresent() && !wasMoved(file, now))
                    || (old.rowTime().isPresent() && old.rowTime().equals(now.rowTime()))
                    || sightings.getOrDefault(loads.firstOfSegment(file), Integer.MAX_VALUE) <= old.sighting();
            boolean sameBytes = bytesOf(originOf(old)).equals(bytesOf(originOf(file, now)));
            if (byHand || (sameBytes && known.wasMissed(file.path()))) {
                known.update(file, load -> load.replacing(old, written(fileOf(old), old, false)));
                succeeded.add(old);
                if (!sameBytes) {
                    replaced.add(file.path());
                }
            }
        }
        known.forgetGone(succeeded::contains);
    }

    /** After {@link #lastReload}, the paths of the files that have been given other content since the last sync, by no reload. */
    public List<String> replaced() {
        return List.copyOf(replaced);
    }

    /** Takes a person's word that the newest load began at a time, and returns the files that were written before it. */
    public List<LakeFile> declareReload(Instant began, Function<String, Optional<Lineage>> inspect) {
        learnOrigins(inspect);
        boolean byRows = byRows();
        Map<Boolean, List<LakeFile>> isOlder = survey.loads().stream()
                .collect(partitioningBy(
                        file -> written(file, known.of(file), byRows).isBefore(began)));
        List<LakeFile> older = requireNonNull(isOlder.get(true));
        if (!older.isEmpty()) {
            known.restart(requireNonNull(isOlder.get(false)).stream()
                    .map(file -> written(file, known.of(file), false))
                    .min(naturalOrder())
                    .map(first -> new KnownLoads.Restart(first, false)));
        }
        return older;
    }

    /** A file that has gone is no loss if it has only moved, if another stands in for it, or if a later load does. */
    private List<KnownLoad> lost(Optional<Reload> reload, Map<String, Change.MoveFile> moving) {
        Set<String> older = olderPaths(reload);
        Set<FileVersion> origins = presentOrigins();
        Set<String> identities = survey.loads().stream()
                .filter(file -> !older.contains(finalPath(file, moving)))
                .map(loads::identity)
                .collect(toSet());
        boolean byRows = byRows();
        Instant cut = reload.filter(Reload::certain).map(Reload::began).orElse(Instant.MIN);
        Instant began = known.restart().map(KnownLoads.Restart::began).orElse(Instant.MIN);
        return gone.stream()
                .filter(load -> !origins.contains(originOf(load)) && !identities.contains(loads.identity(fileOf(load))))
                .filter(load -> !written(fileOf(load), load, byRows).isBefore(cut))
                .filter(load -> !written(fileOf(load), load, false).isBefore(began))
                .toList();
    }

    /** After {@link #lastReload}, the files of the newest load that have gone, and were written since a time. */
    List<KnownLoad> lostSince(Instant time) {
        return lost.stream()
                .filter(load -> !written(fileOf(load), load, false).isBefore(time))
                .toList();
    }

    /** After {@link #lastReload}, whether there are LOAD files, and none had come by that sighting, under any path. */
    boolean allCameAfter(int sighting) {
        Set<FileVersion> origins = presentOrigins();
        return !survey.loads().isEmpty()
                && survey.loads().stream().allMatch(file -> known.of(file).sighting() > sighting)
                && gone.stream().map(this::originOf).noneMatch(origins::contains);
    }

    /** After {@link #lastReload}, whether every LOAD file has the bytes of one that has gone. */
    boolean repeatsGoneBytes() {
        Set<String> before =
                gone.stream().map(this::originOf).map(LoadSurvey::bytesOf).collect(toSet());
        return presentOrigins().stream().map(LoadSurvey::bytesOf).allMatch(before::contains);
    }

    private static String bytesOf(FileVersion origin) {
        return origin.size() + " " + origin.eTag();
    }

    private Set<FileVersion> presentOrigins() {
        return survey.loads().stream()
                .map(file -> originOf(file, known.of(file)))
                .collect(toSet());
    }

    private static Set<String> olderPaths(Optional<Reload> reload) {
        return reload.stream()
                .flatMap(found -> found.older().stream())
                .map(LoadFile::path)
                .collect(toSet());
    }

    private LakeFile fileOf(KnownLoad load) {
        return LakeFile.of(naming, load.path(), load.size(), load.eTag(), load.modified(), false);
    }

    private void noteRestart(Optional<Reload> reload, Map<String, Change.MoveFile> moving) {
        Set<String> older = olderPaths(reload);
        List<Instant> times = survey.loads().stream()
                .filter(file -> !older.contains(finalPath(file, moving)))
                .map(file -> written(file, known.of(file), false))
                .sorted()
                .toList();
        Optional<KnownLoads.Restart> before = known.restart();
        // Someone may also have removed the newer load, to go back to the older, or have undone a retirement.
        known.restart(reload.map(found -> new KnownLoads.Restart(
                        times.get(0),
                        found.witnessed() || before.equals(Optional.of(new KnownLoads.Restart(times.get(0), true)))))
                .or(() -> before.filter(
                        restart -> times.isEmpty() || !times.get(0).isBefore(restart.began()))));
    }

    /** When the oldest of its LOAD files was written, as far as is known. */
    public Optional<Instant> firstFile() {
        return survey.loads().stream()
                .map(file -> written(file, known.of(file), false))
                .min(naturalOrder());
    }

    /** When the newest load transferred its first row, if the first file of each segment has been read. */
    public Optional<Instant> firstRow(List<String> olderLoads, List<Change.MoveFile> moves) {
        Map<String, Change.MoveFile> moving = byPath(moves);
        Set<String> older = Set.copyOf(olderLoads);
        List<Optional<Instant>> firsts = survey.loads().stream()
                .filter(file -> !older.contains(finalPath(file, moving))
                        && loads.identity(file).endsWith("LOAD00000001"))
                .map(file -> known.of(file).rowTime())
                .toList();
        boolean allKnown = firsts.stream().allMatch(Optional::isPresent);
        return allKnown ? firsts.stream().flatMap(Optional::stream).min(naturalOrder()) : Optional.empty();
    }

    private Map<String, Change.MoveFile> byPath(List<Change.MoveFile> moves) {
        return moves.stream().collect(toMap(move -> table.pathOf(move.file().key()), move -> move));
    }

    private String finalPath(LakeFile file, Map<String, Change.MoveFile> moving) {
        return Optional.ofNullable(moving.get(file.path()))
                .map(move -> table.pathOf(move.to()))
                .orElse(file.path());
    }

    /** The files of the loads before a reload that {@link #lastReload} has found, with any copies of them. */
    public List<LakeFile> superseded(Reload reload) {
        Set<String> paths = reload.older().stream().map(LoadFile::path).collect(toSet());
        Set<FileVersion> origins = survey.loads().stream()
                .filter(file -> paths.contains(file.path()))
                .map(file -> originOf(file, known.of(file)))
                .collect(toSet());
        return survey.loads().stream()
                .filter(file -> origins.contains(originOf(file, known.of(file))))
                .toList();
    }

    private boolean raisesDoubt() {
        boolean byRows = byRows();
        List<Instant> times = survey.loads().stream()
                .map(file -> written(file, known.of(file), byRows))
                .sorted()
                .toList();
        Duration span = times.isEmpty() ? Duration.ZERO : Duration.between(times.get(0), times.get(times.size() - 1));
        Stream<Integer> sightings = survey.loads().stream().map(known::of).map(KnownLoad::sighting);
        return !known.gone().isEmpty()
                || !loads.repeats().isEmpty()
                || span.compareTo(ReloadFinder.DISORDER) > 0
                || sightings.distinct().count() > 1;
    }

    private boolean byRows() {
        return Stream.concat(survey.loads().stream().map(known::of), known.gone().stream())
                .allMatch(load -> load.rowTime().isPresent());
    }

    private Optional<Reload> find(Map<String, Change.MoveFile> moving) {
        boolean byRows = byRows();
        // Copies of one file count once. A file that has yet to move arrived after those that have.
        Map<FileVersion, LoadFile> present = new LinkedHashMap<>();
        survey.loads().stream()
                .sorted(comparing((LakeFile file) -> loads.dateFolderOf(file).isEmpty())
                        .thenComparing(LakeFile::modified)
                        .thenComparing(file -> file.path().length()))
                .forEach(file -> present.putIfAbsent(
                        originOf(file, known.of(file)),
                        evidence(finalPath(file, moving), file, known.of(file), true, byRows)));
        Instant newest = present.values().stream()
                .map(LoadFile::written)
                .max(naturalOrder())
                .orElse(Instant.MIN);
        List<LoadFile> all = new ArrayList<>();
        for (KnownLoad load : known.gone()) {
            LakeFile file = fileOf(load);
            if (!present.containsKey(originOf(load))
                    && !written(file, load, byRows).isAfter(newest)) {
                all.add(evidence(load.path(), file, load, false, byRows));
            }
        }
        all.addAll(present.values());
        return new ReloadFinder(all, this::changedBetween, byRows).find();
    }

    private LoadFile evidence(String path, LakeFile file, KnownLoad load, boolean exists, boolean byRows) {
        FileVersion origin = originOf(file, load);
        boolean doubtful = !byRows
                && !wasMoved(file, load)
                && loads.dateFolderOf(file)
                        .filter(not(FullLoads::cannotBeSegment))
                        .isPresent();
        return new LoadFile(
                path,
                loads.identity(file),
                written(file, load, byRows),
                load.sighting(),
                origin.size(),
                bytesOf(origin),
                exists,
                doubtful);
    }

    private FileVersion originOf(KnownLoad load) {
        return originOf(fileOf(load), load);
    }

    private FileVersion originOf(LakeFile file, KnownLoad load) {
        return load.origin().orElseGet(() -> FileVersion.of(table, file));
    }

    private boolean wasMoved(LakeFile file, KnownLoad load) {
        return !originOf(file, load).key().equals(table.key(file.path()));
    }

    /** A file in a date folder that has no stamp was put there by others, and S3 has only the time of their copy. */
    private Instant written(LakeFile file, KnownLoad load, boolean byRows) {
        Instant first = originOf(file, load).modified();
        if (byRows && load.rowTime().isPresent()) {
            return load.rowTime().get();
        }
        if (load.standsFor().isPresent()) {
            return load.standsFor().get();
        }
        LocalDateTime inUtc = LocalDateTime.ofInstant(first, ZoneOffset.UTC);
        return loads.dateFolderOf(file)
                .filter(folder -> !wasMoved(file, load)
                        && !folder.layout().folderAt(inUtc).equals(folder))
                .map(folder -> folder.start().toInstant(ZoneOffset.UTC))
                .orElse(first);
    }

    private boolean changedBetween(Instant start, Instant end) {
        if (changeTimes == null) {
            changeTimes = new ChangeTimeline(files.get());
        }
        return changeTimes.anyBetween(start, end);
    }
}
