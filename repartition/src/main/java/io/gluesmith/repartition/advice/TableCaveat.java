package io.gluesmith.repartition.advice;

import com.fasterxml.jackson.annotation.JsonValue;
import io.gluesmith.core.model.text.Words;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Something about a table that matters more than how it is partitioned. */
public record TableCaveat(Topic topic, String message) {

    private static final int MANY_FILES = 500;
    private static final long TINY_FILE = 1_000_000;
    private static final int SILENT_DAYS = 14;

    public enum Topic {
        SMALL_FILES,
        SILENT;

        @JsonValue
        String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    static List<TableCaveat> on(TableMeasures table, LocalDate today) {
        List<TableCaveat> notes = new ArrayList<>();
        long mean = (table.bytes() - table.loadBytes()) / table.files();
        if (table.files() >= MANY_FILES && table.growth().isPresent() && mean < TINY_FILE) {
            notes.add(new TableCaveat(
                    Topic.SMALL_FILES,
                    "It has %s of about %s. Queries spend their time opening such small files, and no partitioning cures that. Raise CdcMaxBatchInterval and CdcMinFileSize on the DMS endpoint, and query the mirror that gluesmith mirror keeps."
                            .formatted(Words.count(table.files(), "file"), Words.bytes(mean))));
        }
        table.growth()
                .map(TableGrowth::to)
                .filter(last -> last.plusDays(SILENT_DAYS).isBefore(today))
                .ifPresent(last -> notes.add(new TableCaveat(
                        Topic.SILENT,
                        "It has been silent for %s: no change file since %s. If the source still changes, check its DMS task."
                                .formatted(Words.count(ChronoUnit.DAYS.between(last, today), "day"), last))));
        return notes;
    }
}
