package io.gluesmith.core.command.status;

import static java.util.function.Predicate.not;

import io.gluesmith.core.model.lake.FileActivity;
import io.gluesmith.core.model.lake.FileFormat;
import io.gluesmith.core.model.lake.FileNamingConvention;
import io.gluesmith.core.model.lake.FileRole;
import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.state.scancache.LastScan;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What is known of a table's files without listing them all: what syncs have seen, and what has come since. It does no I/O.
 *
 * @param known the files that syncs have seen
 * @param listed the newest of those, and the ones that {@link RecentFiles} finds after it
 * @param zone that of the times in the files' names
 */
record TableFiles(LastScan scan, FileActivity known, List<LakeFile> listed, ZoneId zone, Instant now) {
    /** Release 0.2.0 counted files that were dated in the future, after which no other file would seem new. */
    static FileActivity knownFrom(LastScan scan, Instant now) {
        return scan.activity()
                .filter(known -> known.lastFile().stream().noneMatch(time -> FileActivity.isAhead(time, now)))
                .orElse(FileActivity.NONE);
    }

    /** Those that queries are meant to read. */
    List<LakeFile> data() {
        return listed.stream()
                .filter(file -> !file.ignored() && file.format() != FileFormat.OTHER)
                .toList();
    }

    List<LakeFile> unseenLoads() {
        return scan.unseen(data().stream().filter(LakeFile::isLoad).toList());
    }

    /** Oldest first. */
    List<LakeFile> unseen() {
        return Stream.concat(
                        unseenLoads().stream(),
                        data().stream().filter(not(LakeFile::isLoad)).filter(known::precedes))
                .sorted(LakeFile.OLDEST_FIRST)
                .toList();
    }

    /** A file that is dated in the future counts once its time has come. */
    FileActivity activity() {
        FileActivity.Builder activity = new FileActivity.Builder(known);
        arrived().filter(known::precedes).forEach(activity::count);
        return activity.build();
    }

    Optional<LakeFile> newestChange() {
        return arrived().filter(file -> file.role() instanceof FileRole.Change).max(LakeFile.OLDEST_FIRST);
    }

    /** The newest change file that a sync saw, if it has gone and no reload had superseded it. */
    Optional<String> lostChange(FileNamingConvention naming) {
        return known.lastChangeName()
                .filter(name -> listed.stream().noneMatch(file -> file.name().equals(name)))
                .filter(name -> !(naming.roleOf(name) instanceof FileRole.Change change
                        && scan.reloaded()
                                .filter(change.time().atZone(zone).toInstant()::isBefore)
                                .isPresent()));
    }

    private Stream<LakeFile> arrived() {
        return data().stream().filter(file -> !FileActivity.isAhead(file.written(), now));
    }
}
