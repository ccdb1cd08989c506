package io.gluesmith.core.engine.plan.table;

import static java.util.stream.Collectors.joining;

import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.partition.Layout;
import io.gluesmith.core.model.partition.PatternLayout;
import io.gluesmith.core.model.partition.ProjectedKey;
import io.gluesmith.core.model.pattern.FolderPattern;
import io.gluesmith.core.model.pattern.PatternPart;
import io.gluesmith.core.model.table.Projection;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * How a table that is written by a pattern finds its partitions. Projection must reach every folder, now and later, so it
 * serves only where each key is fixed or a part of now(): a column's value may be null tomorrow, or any date at all.
 *
 * @param projectedFrom each key's first value; empty where the partitions are registered
 */
public record PatternPartitioning(PatternLayout layout, Optional<List<String>> projectedFrom) {

    public static PatternPartitioning of(
            PatternLayout layout, S3Folder location, Collection<Layout.Partition> partitions, LocalDateTime now) {
        PatternPartitioning registered = new PatternPartitioning(layout, Optional.empty());
        List<String> keys = layout.keys();
        if (keys.isEmpty()
                || (location.uri() + layout.text()).contains("${")
                || !partitions.stream().allMatch(layout::fitsExactly)) {
            return registered;
        }
        List<String> first = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            int place = i;
            List<String> values = partitions.stream()
                    .map(partition -> partition.values().get(place))
                    .distinct()
                    .sorted()
                    .toList();
            Map<String, String> properties =
                    properties(keys.get(i), layout.pattern().keys().get(i), values.get(0));
            if (properties.isEmpty() || !reaches(keys.get(i), properties, values, now)) {
                return registered;
            }
            first.add(values.get(0));
        }
        return new PatternPartitioning(layout, Optional.of(first));
    }

    private static boolean reaches(String key, Map<String, String> properties, List<String> values, LocalDateTime now) {
        try {
            ProjectedKey projected = ProjectedKey.of(key, properties, now);
            return values.stream()
                    .allMatch(value -> value.matches(projected.regex())
                            && projected.holds().test(value));
        } catch (IllegalArgumentException startsAtNoDate) {
            return false;
        }
    }

    /** Empty where there is no projection. */
    Map<String, String> projection(List<String> keys, S3Folder location) {
        Map<String, String> all = new TreeMap<>();
        projectedFrom.ifPresent(first -> {
            IntStream.range(0, keys.size())
                    .forEach(i -> all.putAll(
                            properties(keys.get(i), layout.pattern().keys().get(i), first.get(i))));
            all.putAll(Projection.enabling(layout.template(keys), location));
        });
        return all;
    }

    /** Empty for a key that cannot be projected. A year or a month on its own would multiply the empty partitions. */
    private static Map<String, String> properties(String key, FolderPattern folder, String first) {
        String format = folder.parts().stream().map(PatternPartitioning::format).collect(joining());
        if (folder.isStatic()) {
            return Projection.ofKey(key, Map.of("type", "enum", "values", folder.text()));
        }
        if (format.matches("yyyy[-_.]?MM[-_.]?dd([-_.]?HH)?")) {
            return Projection.ofDates(key, format, first + ",NOW", format.endsWith("HH") ? "HOURS" : "DAYS");
        }
        Map<String, String> hours = Map.of("type", "integer", "range", "0,23", "digits", "2");
        return format.equals("HH") ? Projection.ofKey(key, hours) : Map.of();
    }

    private static String format(PatternPart part) {
        if (part instanceof PatternPart.Placeholder value) {
            if (value.column().isPresent() || value.granularity().isEmpty()) {
                return "?";
            }
            return switch (value.granularity().get()) {
                case YEAR -> "yyyy";
                case MONTH -> "MM";
                case WEEK -> "?";
                case DAY -> "dd";
                case HOUR -> "HH";
            };
        }
        return ((PatternPart.Text) part).text().replaceAll("[^-_.]", "?");
    }
}
