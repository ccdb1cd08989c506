package io.gluesmith.core.engine.plan.table;

import io.gluesmith.core.model.partition.FolderTemplate;
import io.gluesmith.core.model.partition.Layout;
import io.gluesmith.core.model.partition.PatternLayout;
import io.gluesmith.core.model.table.Projection;
import io.gluesmith.core.model.table.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Keeps a published table's rows visible while it gains registered partitions. Glue takes partitions only for a table
 * that has their keys, and a table with keys and no partitions has no rows. So the table first gets its keys with a
 * projection, then its partitions, and only then loses the projection.
 */
final class TransitionalProjection {
    private static final long MOST_PARTITIONS = 100_000;
    private static final int LONGEST_PROPERTY = 500_000;

    private TransitionalProjection() {}

    /** Whether going straight from the one definition to the other would hide rows. */
    public static boolean isNeeded(TableDefinition before, TableDefinition after) {
        int keys = after.partitionKeys().size();
        boolean otherKeys = before.partitionKeys().size() != keys;
        return keys > 0 && !after.projectsPartitions() && (before.projectsPartitions() || otherKeys);
    }

    /** The table to publish in between. Empty when no projection can describe the folders. */
    public static Optional<TableDefinition> between(
            TableDefinition before, TableDefinition after, Layout layout, List<Layout.Partition> folders) {
        Map<String, String> parameters = new TreeMap<>(after.parameters());
        if (before.projectsPartitions() && before.keyNames().equals(after.keyNames())) {
            before.parameters().forEach((name, value) -> {
                if (Projection.isProperty(name)) {
                    parameters.put(name, value);
                }
            });
            return Optional.of(after.withParameters(parameters));
        }
        if (folders.isEmpty()) {
            return Optional.empty();
        }
        List<String> keys = after.keyNames();
        FolderTemplate template =
                layout instanceof PatternLayout pattern ? pattern.template(keys) : keyFolders(keys, folders.get(0));
        List<List<String>> spelled = new ArrayList<>();
        for (Layout.Partition folder : folders) {
            List<String> values = template.match(folder.path())
                    .filter(found -> found.path().equals(folder.path()))
                    .orElse(folder)
                    .values();
            if (!template.folderOf(values).equals(folder.path())) {
                return Optional.empty();
            }
            spelled.add(values);
        }
        long partitions = 1;
        for (int level = 0; level < keys.size(); level++) {
            Set<String> values = new TreeSet<>();
            for (List<String> folder : spelled) {
                values.add(folder.get(level));
            }
            String list = String.join(",", values);
            partitions *= values.size();
            if (values.stream().anyMatch(value -> value.contains(","))
                    || partitions > MOST_PARTITIONS
                    || list.length() > LONGEST_PROPERTY) {
                return Optional.empty();
            }
            parameters.putAll(Projection.ofKey(keys.get(level), Map.of("type", "enum", "values", list)));
        }
        parameters.putAll(Projection.enabling(template, after.location().orElseThrow()));
        return Optional.of(after.withParameters(parameters));
    }

    /** The labels are spelled as one folder has them. */
    private static FolderTemplate keyFolders(List<String> keys, Layout.Partition example) {
        Stream<String> labels = Stream.of(example.path().split("/")).map(name -> name.split("=", 2)[0]);
        Stream<FolderTemplate.Key> anyValue =
                keys.stream().map(key -> new FolderTemplate.Key(key, FolderTemplate.ANY_VALUE));
        return FolderTemplate.hiveStyle(labels.toList(), anyValue.toList());
    }
}
