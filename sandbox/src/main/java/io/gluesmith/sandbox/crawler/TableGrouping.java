package io.gluesmith.sandbox.crawler;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * Decides which files make a table. Left to itself a crawler merges sibling folders that look alike, and gives files
 * that lie beside folders a table each.
 */
final class TableGrouping {
    private TableGrouping() {}

    /** @param filesByTarget the readable files under each target's location */
    static List<FoundTable> tables(
            CrawlerDefinition crawler, Map<String, SortedMap<String, FileSchema>> filesByTarget) {
        SortedMap<String, SortedMap<String, FileSchema>> roots = new TreeMap<>();
        filesByTarget.forEach((target, files) -> addGrouped(
                roots,
                files,
                file -> crawler.tableLevel().isPresent()
                        ? ancestor(file, crawler.tableLevel().getAsInt())
                        : target));
        List<FoundTable> tables = new ArrayList<>();
        roots.forEach((root, files) -> split(new FoundTable(root, files), crawler.combinesSchemas(), tables));
        return tables;
    }

    private static void split(FoundTable candidate, boolean combinesSchemas, List<FoundTable> tables) {
        if (hasOneFormat(candidate) && (combinesSchemas || looksUniform(candidate))) {
            tables.add(candidate);
            return;
        }
        int childLevel = depth(candidate.location()) + 1;
        SortedMap<String, SortedMap<String, FileSchema>> children = new TreeMap<>();
        addGrouped(children, candidate.files(), file -> ancestor(file, childLevel));
        children.forEach((child, files) -> split(new FoundTable(child, files), combinesSchemas, tables));
    }

    private static boolean hasOneFormat(FoundTable table) {
        return table.files().values().stream()
                        .map(FileSchema::format)
                        .distinct()
                        .count()
                == 1;
    }

    private static boolean looksUniform(FoundTable table) {
        FileSchema first = table.files().values().iterator().next();
        return table.files().keySet().stream()
                                .map(TableGrouping::depth)
                                .distinct()
                                .count()
                        == 1
                && table.files().values().stream().allMatch(first::resembles);
    }

    private static void addGrouped(
            SortedMap<String, SortedMap<String, FileSchema>> groups,
            SortedMap<String, FileSchema> files,
            UnaryOperator<String> groupOf) {
        files.forEach((file, schema) -> groups.computeIfAbsent(groupOf.apply(file), unused -> new TreeMap<>())
                .put(file, schema));
    }

    /** How many folders a location lies in or names, counting the bucket. */
    private static int depth(String location) {
        return (int) location.chars().filter(c -> c == '/').count() - 2;
    }

    /** The file's folder at that level, or the file itself if it lies higher up. */
    private static String ancestor(String file, int level) {
        if (depth(file) < level) {
            return file;
        }
        int end = "s3://".length();
        for (int i = 0; i < level; i++) {
            end = file.indexOf('/', end) + 1;
        }
        return file.substring(0, end);
    }
}
