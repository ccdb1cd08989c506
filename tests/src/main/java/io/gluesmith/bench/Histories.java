package io.gluesmith.bench;

import io.gluesmith.core.model.partition.DateLayout;
import io.gluesmith.core.model.partition.Layout;
import io.gluesmith.sandbox.aws.LocalAws;
import io.gluesmith.sandbox.lake.DuckDb;
import io.gluesmith.sandbox.lake.LakeWriter;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Tables with long histories, whose load has been moved already. */
public final class Histories {
    public static final String NARROW = "SELECT 'I' AS \"Op\", 1::BIGINT AS id";
    public static final String WIDE = NARROW + ", 'gold' AS tier";

    private static final DateTimeFormatter NAME =
            DateTimeFormatter.ofPattern("yyyyMMdd-HHmmssSSS'.parquet'", Locale.ROOT);
    private static final int FILES_A_DAY = 10;

    private final LakeWriter lake;
    private final byte[] load;
    private final byte[] narrow;
    private final byte[] wide;
    private final LocalDateTime end = LocalDate.now(ZoneOffset.UTC).atStartOfDay();

    public Histories(LocalAws aws, LakeWriter lake) {
        this(aws.duckDb(), lake);
    }

    public Histories(DuckDb duckDb, LakeWriter lake) {
        this.lake = lake;
        this.load = duckDb.parquet("SELECT 0::BIGINT AS id");
        this.narrow = duckDb.parquet(NARROW);
        this.wide = duckDb.parquet(WIDE);
    }

    /**
     * Writes a table with ten change files a day up to today, and returns their paths.
     *
     * @param firstWide the index of the first change file that has one more column
     */
    public List<String> write(String table, String layout, int files, int firstWide) {
        DateLayout folders = (DateLayout) Layout.of(layout);
        List<LocalDateTime> times = IntStream.range(1, files)
                .mapToObj(index -> end.minusMinutes((files - index) * 24L * 60 / FILES_A_DAY))
                .toList();
        List<String> paths = times.stream()
                .map(time -> folders.folderAt(time).path() + NAME.format(time))
                .toList();
        List<String> keys = paths.stream().map(path -> table + "/" + path).toList();
        int split = Math.min(firstWide, keys.size());
        lake.put(table + "/" + folders.folderAt(times.get(0)).path() + "LOAD00000001.parquet", load, Instant.now());
        lake.putAll(keys.subList(0, split), narrow);
        lake.putAll(keys.subList(split, keys.size()), wide);
        return paths;
    }

    /** Adds a few change files after those that {@link #write} wrote. */
    public void addToday(String table, String layout, int files) {
        String folder =
                table + "/" + ((DateLayout) Layout.of(layout)).folderAt(end).path();
        lake.putAll(
                IntStream.range(0, files)
                        .mapToObj(second -> folder + NAME.format(end.plusSeconds(second)))
                        .toList(),
                narrow);
    }
}
