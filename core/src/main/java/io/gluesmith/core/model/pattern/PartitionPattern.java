package io.gluesmith.core.model.pattern;

import io.gluesmith.core.model.text.Digest;
import io.gluesmith.core.model.text.Sql;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Literal text with {@code {column, default, granularity}} placeholders, in folders separated by slashes. */
public record PartitionPattern(String text, List<FolderPattern> folders) {
    /**
     * Reads a pattern. An empty one means no partitions.
     *
     * @throws MalformedPatternException with the position of the mistake
     */
    public static PartitionPattern parse(String text) {
        return new PartitionPattern(text, new PatternParser(text, PatternParser.Purpose.TO_WRITE).folders());
    }

    /** Like {@link #parse}, for folders that exist. Their keys may be in any order, and have any names. */
    public static PartitionPattern parseWritten(String text) {
        return new PartitionPattern(text, new PatternParser(text, PatternParser.Purpose.TO_READ).folders());
    }

    /** A column's name as a placeholder must spell it. */
    public static String spell(String column) {
        return column.matches("\\w+") ? column : Sql.identifier(column);
    }

    /** The folders that are partition keys. */
    public List<FolderPattern> keys() {
        return folders.stream().filter(FolderPattern::isKey).toList();
    }

    public boolean hasStaticKey() {
        return folders.stream().anyMatch(FolderPattern::isStatic);
    }

    public List<PatternPart.Placeholder> placeholders() {
        return folders.stream()
                .flatMap(folder -> folder.placeholders().stream())
                .toList();
    }

    /** The columns that it reads, each once. */
    public List<String> columns() {
        return placeholders().stream()
                .flatMap(part -> part.column().stream())
                .distinct()
                .toList();
    }

    /** The keys' names in a table with these columns. A key cannot share a name, so underscores are appended. */
    public List<String> keyNames(Collection<String> columns) {
        Set<String> taken = new HashSet<>(columns);
        List<String> names = new ArrayList<>();
        for (FolderPattern key : keys()) {
            String name = key.keyName();
            while (!taken.add(name)) {
                name += "_";
            }
            names.add(name);
        }
        return names;
    }

    /**
     * Whether a year in this folder is that of the ISO week. 30 December 2024 is in week 1 of 2025, so the calendar's
     * year would file it with the previous January. A year that a month relies on stays the calendar's, unless
     * its own folder has the week.
     */
    public boolean usesWeekYear(FolderPattern folder, Optional<String> column) {
        boolean servesMonth = folder.takes(column, Granularity.MONTH)
                || folders.stream()
                        .anyMatch(other ->
                                other.takes(column, Granularity.MONTH) && !other.takes(column, Granularity.YEAR));
        return folder.takes(column, Granularity.WEEK)
                || (!servesMonth && folders.stream().anyMatch(other -> other.takes(column, Granularity.WEEK)));
    }

    /**
     * The same for patterns that differ only in spelling or in their static keys' values, and so can fill one table.
     * It is stored, so the recipe is fixed.
     */
    public String fingerprint() {
        Stream<String> pieces = folders.stream()
                .flatMap(folder -> Stream.concat(
                        Stream.of("/" + folder.label().orElse("")),
                        folder.isStatic()
                                ? Stream.empty()
                                : folder.parts().stream().map(PartitionPattern::canonical)));
        return Digest.of(pieces.toArray(String[]::new));
    }

    private static String canonical(PatternPart part) {
        if (part instanceof PatternPart.Placeholder placeholder) {
            return "{%s,%s,%s}"
                    .formatted(
                            placeholder.column().map(Sql::identifier).orElse(""),
                            placeholder.fallback(),
                            placeholder.granularity().map(Granularity::label).orElse(""));
        }
        return ((PatternPart.Text) part).text();
    }
}
