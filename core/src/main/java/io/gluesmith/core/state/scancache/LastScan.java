package io.gluesmith.core.state.scancache;

import static java.util.Objects.requireNonNull;

import io.gluesmith.core.model.lake.FileActivity;
import io.gluesmith.core.model.lake.FileNamingConvention;
import io.gluesmith.core.model.lake.FileTally;
import io.gluesmith.core.model.lake.FileVersion;
import io.gluesmith.core.model.lake.LakeFile;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What syncs have seen of one table's files, for a reader that does not list them all. It says nothing of what was published. */
public final class LastScan {
    private final StoredScanCache stored;

    LastScan(StoredScanCache stored) {
        this.stored = stored;
    }

    public Optional<FileActivity> activity() {
        return stored.activity();
    }

    /** Each different thing that the files hold, with the files that hold it. */
    public Map<FileContent, FileTally> contents() {
        Stream<ContentTally> loads = stored.loads().stream()
                .flatMap(load -> load.content().stream()
                        .map(content ->
                                new ContentTally(content, new FileTally(1, load.size(), List.of(pathOf(load))))));
        Map<FileContent, FileTally> contents = new LinkedHashMap<>();
        Stream.concat(loads, stored.changes().stream().flatMap(block -> block.holdings().stream()))
                .forEach(held -> contents.merge(
                        requireNonNull(stored.contents().get(held.content())), held.files(), FileTally::plus));
        return contents;
    }

    /** The LOAD files that were read, where they are once a sync has moved them. */
    public List<LakeFile> loads(FileNamingConvention naming) {
        return stored.loads().stream()
                .filter(load -> load.content().isPresent())
                .map(load -> LakeFile.of(naming, pathOf(load), load.size(), load.eTag(), load.modified(), false))
                .toList();
    }

    /** Those of these LOAD files that no sync has seen. */
    public List<LakeFile> unseen(List<LakeFile> loads) {
        Map<String, List<KnownLoad>> byPath = new HashMap<>();
        stored.loads()
                .forEach(load -> Stream.of(load.path(), pathOf(load))
                        .forEach(path -> byPath.computeIfAbsent(path, first -> new ArrayList<>())
                                .add(load)));
        return loads.stream()
                .filter(file ->
                        byPath.getOrDefault(file.path(), List.of()).stream().noneMatch(load -> load.isOf(file)))
                .toList();
    }

    /** The names of the oldest and the newest of the other files that were read. */
    public List<String> outermostNames() {
        List<FileRangeDigest> blocks = stored.changes();
        return blocks.isEmpty()
                ? List.of()
                : Stream.of(blocks.get(0).first(), blocks.get(blocks.size() - 1).last())
                        .map(Stretch::nameIn)
                        .toList();
    }

    /** When the newest full load began, if it was not the first. */
    public Optional<Instant> reloaded() {
        return stored.restart().map(KnownLoads.Restart::began);
    }

    /** The path of a LOAD file from before the newest load, which was there when a run last looked. */
    public Optional<String> olderLoad() {
        Instant began = reloaded().orElse(Instant.MIN);
        return stored.loads().stream()
                .filter(load -> load.content().isPresent())
                .filter(load -> load.origin()
                        .map(FileVersion::modified)
                        .orElse(load.modified())
                        .isBefore(began))
                .map(LastScan::pathOf)
                .findFirst();
    }

    private static String pathOf(KnownLoad load) {
        return load.movedTo().orElse(load.path());
    }
}
