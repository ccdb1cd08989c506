package io.gluesmith.core.engine.plan.table;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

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
            all.put("projection.enabled", "true");
            all.put(
                    Projection.TEMPLATE,
                    layout.template(keys).within(location.uri()).text());
        });
        return all;
    }

    /** Empty for a key that cannot be projected. A year or a month on its own would multiply the empty partitions. */
    private static Map<String, String> properties(String key, FolderPattern folder, String first) {
        String format = folder.parts().stream().map(PatternPartitioning::format).collect(joining());
        Map<String, String> own;
        if (folder.isStatic()) {
            own = Map.of("type", "enum", "values", folder.text());
        } else if (format.matches("yyyy[-_.]?MM[-_.]?dd([-_.]?HH)?")) {
            own = Map.of(
                    "type",
                    "date",
                    "format",
                    format,
                    "range",
                    first + ",NOW",
                    "interval",
                    "1",
                    "interval.unit",
                    format.endsWith("HH") ? "HOURS" : "DAYS");
        } else {
            own = format.equals("HH") ? Map.of("type", "integer", "range", "0,23", "digits", "2") : Map.of();
        }
        return own.entrySet().stream()
                .collect(toMap(entry -> "projection." + key + "." + entry.getKey(), Map.Entry::getValue));
    }

    private static String format(PatternPart part) {
        if (part instanceof PatternPart.Placeholder value) {
            return value.granularity()
                    .filter(any -> value.column().isEmpty())
                    .map(granularity -> switch (granularity) {
                        case YEAR -> "yyyy";
                        case MONTH -> "MM";
                        case WEEK -> "?";
                        case DAY -> "dd";
                        case HOUR -> "HH";
                    })
                    .orElse("?");
        }
        return ((PatternPart.Text) part).text().replaceAll("[^-_.]", "?");
    }
}
