package io.gluesmith.repartition.advice;

import io.gluesmith.core.model.lake.LakeFile;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * What a listing of all of a table's data files shows.
 *
 * @param partitions the folders that hold files
 * @param smallFileShare of the files, those under 128 MB, below which Athena spends more on opening files than on reading them
 * @param days from the first change file to the last
 * @param emptyDays those of them without a change file
 */
public record TableMeasures(
        long bytes,
        long loadBytes,
        long files,
        long partitions,
        double filesPerPartition,
        double smallFileShare,
        long days,
        long emptyDays,
        Optional<TableGrowth> growth) {

    static final long SMALL_FILE = 128_000_000;

    long dailyBytes() {
        return growth.map(TableGrowth::dailyBytes).orElse(0L);
    }

    long peakDailyBytes() {
        return growth.map(TableGrowth::peakDailyBytes).orElse(0L);
    }

    /** Takes in a listing file by file, in memory that grows only with the days and folders. */
    static final class Builder {

        private final NavigableMap<LocalDate, Long> changeBytes = new TreeMap<>();
        private final Set<String> folders = new HashSet<>();
        private long bytes;
        private long loadBytes;
        private long files;
        private long smallFiles;

        void add(LakeFile file) {
            bytes += file.size();
            files++;
            smallFiles += file.size() < SMALL_FILE ? 1 : 0;
            folders.add(file.path().substring(0, file.path().lastIndexOf('/') + 1));
            if (file.isLoad()) {
                loadBytes += file.size();
            } else {
                changeBytes.merge(file.written().toLocalDate(), file.size(), Long::sum);
            }
        }

        /** At least one file must have been added. */
        TableMeasures build() {
            long days = changeBytes.isEmpty()
                    ? 0
                    : ChronoUnit.DAYS.between(changeBytes.firstKey(), changeBytes.lastKey()) + 1;
            return new TableMeasures(
                    bytes,
                    loadBytes,
                    files,
                    folders.size(),
                    (double) files / folders.size(),
                    (double) smallFiles / files,
                    days,
                    days - changeBytes.size(),
                    TableGrowth.of(changeBytes));
        }
    }
}
