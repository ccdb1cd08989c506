package io.gluesmith.core.model.partition;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Optional;

/** How a table's files are arranged: in date folders, in key=value folders, by a pattern, or not at all. */
public sealed interface Layout permits DateLayout, PatternLayout, Layout.Keyed, Layout.Unpartitioned {
    Layout NONE = new Unpartitioned();

    /** Every file under the table's folder belongs to the table. */
    record Unpartitioned() implements Layout {
        @Override
        public String text() {
            return "none";
        }

        @Override
        public Optional<Partition> partitionOf(String path) {
            return Optional.of(new Partition(List.of(), ""));
        }

        @Override
        public boolean covers(String path) {
            return true;
        }
    }

    /** Folders that no projection describes, so that their partitions must be registered. */
    record Keyed(List<String> keys) implements Layout {
        @Override
        public String text() {
            return keys.stream().map(key -> key + "=…").collect(joining("/"));
        }

        @Override
        public Optional<Partition> partitionOf(String path) {
            return KeyFolders.of(path)
                    .filter(folders -> folders.keys().equals(keys))
                    .map(folders -> new Partition(folders.values(), folders.path()));
        }

        @Override
        public boolean covers(String path) {
            return partitionOf(path).isPresent();
        }
    }

    /** A partition's values, and its folder's path within the table. */
    record Partition(List<String> values, String path) {}

    /**
     * Reads a layout as the configuration spells it.
     *
     * @throws IllegalArgumentException listing the layouts there are
     */
    @JsonCreator
    static Layout of(String text) {
        return text.equalsIgnoreCase(NONE.text()) ? NONE : DateLayout.named(text);
    }

    @JsonValue
    String text();

    /** The partition through which a table with this layout reads the file at this path within its folder. */
    Optional<Partition> partitionOf(String path);

    boolean covers(String path);
}
