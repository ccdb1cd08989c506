package io.gluesmith.core.model.partition;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonCreator;
import io.gluesmith.core.model.pattern.FolderPattern;
import io.gluesmith.core.model.pattern.Granularity;
import io.gluesmith.core.model.pattern.PartitionPattern;
import io.gluesmith.core.model.pattern.PatternPart;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.glue.model.Partition;

/**
 * The folders that OLake writes for a pattern. It escapes nothing, so a value with a slash spans several folders, and a
 * time that it cannot parse stands where the digits should. A partition's values are always spelled as its folders are.
 */
public final class PatternLayout implements Layout {
    /** The value that engines read as null. Glue takes no empty one. */
    public static final String EMPTY_VALUE = "__HIVE_DEFAULT_PARTITION__";

    /** Trying every way to divide more folders than this among the keys would take too long. */
    private static final int MOST_FOLDERS = 24;

    private final PartitionPattern pattern;
    private final List<String> keys;
    private final FolderTemplate padded;
    private final FolderTemplate exact;
    private final FolderTemplate greedy;
    private final List<FolderTemplate> readings;

    private PatternLayout(PartitionPattern pattern) {
        this.pattern = pattern;
        this.keys = List.copyOf(pattern.keyNames(List.of()));
        List<FolderPattern> all = pattern.folders();
        this.padded = template(all, "[^/]+", part -> timeRegex(part, "{2}"));
        this.exact = template(all, "[^/]+", PatternLayout::timeRegex);
        this.greedy = template(all, ".*", PatternLayout::timeRegex);
        this.readings = Stream.of(
                        Stream.of(exact, template(all, ".*?", PatternLayout::timeRegex)),
                        withoutOneFolder().map(rest -> template(rest, ".*?", PatternLayout::timeRegex)),
                        Stream.of(template(all, ".*?", part -> ".*?")))
                .flatMap(templates -> templates)
                .toList();
    }

    /**
     * Reads a pattern. An empty one means no partitions.
     *
     * @throws MalformedPatternException with the position of the mistake
     */
    @JsonCreator
    public static PatternLayout of(String text) {
        return new PatternLayout(PartitionPattern.parseWritten(text.strip()));
    }

    public PartitionPattern pattern() {
        return pattern;
    }

    /** Before any is renamed to differ from a column. */
    public List<String> keys() {
        return keys;
    }

    /** Its folders, for a table whose partition keys have these names. */
    public FolderTemplate template(List<String> keys) {
        return exact.withKeys(keys);
    }

    @Override
    public Optional<Partition> partitionOf(String path) {
        if (keys.isEmpty()) {
            return NONE.partitionOf(path);
        }
        String folders = foldersOf(path);
        return folders.split("/").length > MOST_FOLDERS
                ? Optional.empty()
                : readings.stream()
                        .flatMap(reading -> read(reading, folders).stream())
                        .findFirst();
    }

    private Optional<Partition> read(FolderTemplate reading, String folders) {
        List<String> present = reading.keys();
        return reading.matchWhole(folders)
                .map(found -> new Partition(
                        keys().stream()
                                .map(key ->
                                        present.contains(key) ? found.values().get(present.indexOf(key)) : "")
                                .map(value -> value.isEmpty() ? EMPTY_VALUE : value)
                                .toList(),
                        folders));
    }

    @Override
    public boolean covers(String path) {
        return partitionOf(path).isPresent();
    }

    /** Whether it has one folder for each of the pattern's, and a time or the default wherever one belongs. */
    public boolean fitsExactly(Partition partition) {
        return keys.isEmpty() || exact.matchWhole(partition.path()).isPresent();
    }

    /** Whether a month, day or hour lacks its leading zero, as OLake wrote them before March 2025. */
    public boolean isUnpadded(Partition partition) {
        return exact.matchWhole(partition.path()).isPresent()
                && padded.matchWhole(partition.path()).isEmpty();
    }

    /** Whether a slash in it could as well belong to another key's value. */
    public boolean isAmbiguous(Partition partition) {
        return !fitsExactly(partition)
                && read(greedy, partition.path()).filter(not(partition::equals)).isPresent();
    }

    /** An empty value leaves no folder. Where the last may be any text, what remains would hold other partitions. */
    private Stream<List<FolderPattern>> withoutOneFolder() {
        List<FolderPattern> all = pattern.folders();
        return IntStream.range(0, all.size() - 1)
                .filter(i ->
                        all.get(i).isBareValue() && !all.get(all.size() - 1).isBareValue())
                .mapToObj(i -> Stream.concat(all.stream().limit(i), all.stream().skip(i + 1L))
                        .toList());
    }

    private FolderTemplate template(
            List<FolderPattern> folders, String anyText, Function<PatternPart.Placeholder, String> time) {
        List<FolderTemplate.Piece> pieces = new ArrayList<>();
        for (FolderPattern folder : folders) {
            if (folder.isKey()) {
                String regex = folder.parts().stream()
                        .map(part -> part instanceof PatternPart.Placeholder value
                                ? (value.granularity().isPresent() ? time.apply(value) : anyText)
                                : Pattern.quote(((PatternPart.Text) part).text()))
                        .collect(joining("", "(?s:", ")"));
                pieces.add(new FolderTemplate.Text(
                        folder.label().map(label -> label + "=").orElse("")));
                pieces.add(new FolderTemplate.Key(keyOf(folder, pieces), regex));
            } else {
                pieces.add(new FolderTemplate.Text(folder.text()));
            }
            pieces.add(new FolderTemplate.Text("/"));
        }
        return new FolderTemplate(pieces);
    }

    /** Equal folders have keys of different names, so each takes the first that those before it have left. */
    private String keyOf(FolderPattern folder, List<FolderTemplate.Piece> before) {
        List<String> taken = new FolderTemplate(before).keys();
        return IntStream.range(0, keys().size())
                .filter(i -> pattern.keys().get(i).equals(folder))
                .mapToObj(keys()::get)
                .filter(not(taken::contains))
                .findFirst()
                .orElseThrow();
    }

    private static String timeRegex(PatternPart.Placeholder part) {
        return timeRegex(part, "{1,2}");
    }

    /** OLake keeps the column's letter case in {@code default_column}, and takes the quotes off a default. */
    private static String timeRegex(PatternPart.Placeholder part, String width) {
        String digits = "[0-9]" + (part.granularity().equals(Optional.of(Granularity.YEAR)) ? "{1,4}" : width);
        String fallback = part.fallback().replaceAll("^'|'$", "");
        String word = fallback.isEmpty() ? "default_" + part.column().orElse("") : fallback;
        return "(?:%s|(?i:'?%s))".formatted(digits, Pattern.quote(word));
    }

    private static String foldersOf(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }

    @Override
    public String text() {
        return pattern.text();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PatternLayout layout && pattern.folders().equals(layout.pattern.folders());
    }

    @Override
    public int hashCode() {
        return pattern.folders().hashCode();
    }

    @Override
    public String toString() {
        return text();
    }
}
