package io.gluesmith.repartition.advice;

import static java.util.stream.Collectors.joining;

import io.gluesmith.core.aws.client.Parallel;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;

/**
 * How a table's change files add up over its last 90 days of changes. A full load is size, not growth.
 *
 * @param bytesByDay for each day from {@code from} to {@code to}
 */
public record TableGrowth(LocalDate from, LocalDate to, long dailyBytes, long peakDailyBytes, List<Long> bytesByDay) {
    private static final int DAYS = 90;
    private static final int WIDEST = 30;
    private static final String BARS = "▁▂▃▄▅▆▇█";

    static Optional<TableGrowth> of(NavigableMap<LocalDate, Long> changeBytes) {
        if (changeBytes.isEmpty()) {
            return Optional.empty();
        }
        LocalDate to = changeBytes.lastKey();
        LocalDate from = Collections.max(List.of(changeBytes.firstKey(), to.minusDays(DAYS - 1)));
        List<Long> days = from.datesUntil(to.plusDays(1))
                .map(day -> changeBytes.getOrDefault(day, 0L))
                .toList();
        return Optional.of(new TableGrowth(from, to, sum(days) / days.size(), Collections.max(days), days));
    }

    /** A bar for each day, or for each few days' mean, and a dot where nothing was written. */
    String sparkline() {
        List<Double> means = Parallel.chunks(bytesByDay, (bytesByDay.size() + WIDEST - 1) / WIDEST).stream()
                .map(days -> (double) sum(days) / days.size())
                .toList();
        double highest = Collections.max(means);
        return means.stream()
                .map(mean -> mean == 0
                        ? "·"
                        : String.valueOf(BARS.charAt((int) Math.ceil(mean / highest * BARS.length()) - 1)))
                .collect(joining());
    }

    private static long sum(List<Long> days) {
        return days.stream().mapToLong(Long::longValue).sum();
    }
}
