package io.gluesmith.core.command.mirror;

import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.model.text.Digest;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The files that a table's view reads, set against those that its mirror holds.
 *
 * @param newest the name of the newest change file, or empty text
 * @param all the fingerprint of all of them
 * @param merged that of the LOAD files, and of the changes up to the mirror's last
 * @param next the oldest of the changes after that, as many as one statement takes
 */
record LogFiles(String newest, long all, long merged, List<LakeFile> next) {

    private static final int MOST_NAMES = 500;

    static LogFiles of(Stream<LakeFile> files, String lastMerged) {
        String newest = "";
        long all = 0;
        long merged = 0;
        NavigableMap<String, List<LakeFile>> next = new TreeMap<>();
        for (Iterator<LakeFile> each = files.iterator(); each.hasNext(); ) {
            LakeFile file = each.next();
            all += fingerprint(file);
            if (file.isLoad() || file.name().compareTo(lastMerged) <= 0) {
                merged += fingerprint(file);
            } else {
                next.computeIfAbsent(file.name(), name -> new ArrayList<>()).add(file);
                if (next.size() > MOST_NAMES) {
                    next.pollLastEntry();
                }
            }
            newest = (!file.isLoad() && file.name().compareTo(newest) > 0) ? file.name() : newest;
        }
        return new LogFiles(
                newest,
                all,
                merged,
                next.values().stream().flatMap(List::stream).toList());
    }

    /** Fingerprints are added up, so that the order of a listing does not matter. */
    static long fingerprint(LakeFile file) {
        return Long.parseLong(Digest.of(file.path(), file.eTag(), Long.toString(file.size())), 16);
    }
}
