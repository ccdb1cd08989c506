package io.gluesmith.core.model.pattern;

import static java.util.Comparator.naturalOrder;
import static java.util.stream.Collectors.joining;

import io.gluesmith.core.model.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One level of a pattern.
 *
 * @param label the name before {@code =}, if the folder has one
 * @param parts what follows it, which is the partition's value
 */
public record FolderPattern(Optional<String> label, List<PatternPart> parts) {

    public List<PatternPart.Placeholder> placeholders() {
        return parts.stream()
                .filter(PatternPart.Placeholder.class::isInstance)
                .map(PatternPart.Placeholder.class::cast)
                .toList();
    }

    /** A folder of plain text is only a step in the path. */
    public boolean isKey() {
        return label.isPresent() || !placeholders().isEmpty();
    }

    /** Whether it is a key with a fixed value, such as {@code region=eu}. */
    public boolean isStatic() {
        return label.isPresent() && placeholders().isEmpty();
    }

    /** Whether it takes this part of the column's time. */
    public boolean takes(Optional<String> column, Granularity granularity) {
        return placeholders().stream()
                .anyMatch(part ->
                        part.column().equals(column) && part.granularity().equals(Optional.of(granularity)));
    }

    /** The folder's text, without its placeholders. */
    public String text() {
        return parts.stream()
                .map(part -> part instanceof PatternPart.Text text ? text.text() : "")
                .collect(joining());
    }

    /** The label, or else a name made from the first column and the finest granularity. */
    public String keyName() {
        if (label.isPresent()) {
            return Words.plain(label.get());
        }
        Stream<Granularity> all = placeholders().stream().flatMap(part -> part.granularity().stream());
        String suffix =
                all.max(naturalOrder()).map(finest -> "_" + finest.label()).orElse("");
        return Words.plain(placeholders().get(0).column().orElse("written")) + suffix;
    }

    /** Whether it is nothing but one column's value. */
    public boolean isBareValue() {
        return label.isEmpty()
                && parts.size() == 1
                && placeholders().stream().anyMatch(part -> part.granularity().isEmpty());
    }
}
