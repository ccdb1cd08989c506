package io.gluesmith.core.model.partition;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The Hive-style {@code key=value} folders that a path starts with.
 *
 * @param keys in lower case
 * @param values with Hive's %XX escapes undone
 * @param path the folders as they are spelled, with the final slash
 */
public record KeyFolders(List<String> keys, List<String> values, String path) {
    private static final Pattern FOLDER = Pattern.compile("\\G(\\w{1,200})=([^/]+)/");

    public static Optional<KeyFolders> of(String pathWithinTable) {
        List<String> keys = new ArrayList<>();
        List<String> values = new ArrayList<>();
        int end = 0;
        Matcher folder = FOLDER.matcher(pathWithinTable);
        while (folder.find() && !keys.contains(folder.group(1).toLowerCase(Locale.ROOT))) {
            keys.add(folder.group(1).toLowerCase(Locale.ROOT));
            values.add(HiveNames.unescape(folder.group(2)));

            end = folder.end();
        }
        return keys.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        new KeyFolders(List.copyOf(keys), List.copyOf(values), pathWithinTable.substring(0, end)));
    }
}
