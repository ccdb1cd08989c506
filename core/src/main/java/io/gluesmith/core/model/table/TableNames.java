package io.gluesmith.core.model.table;

import io.gluesmith.core.model.text.Digest;
import io.gluesmith.core.model.text.Words;

/** The names that tables are published under. */
public final class TableNames {
    private static final int GLUE_LIMIT = 255;

    private TableNames() {}

    /** {@code schema_table}. A name over Glue's limit is cut, and ends in a fingerprint of the whole. */
    public static String of(String schema, String table) {
        String name = Words.plain(schema + "_" + table);
        if (name.length() <= GLUE_LIMIT) {
            return name;
        }
        String suffix = "_" + Digest.of(schema, table);
        return name.substring(0, GLUE_LIMIT - suffix.length()) + suffix;
    }

    /** The name with a suffix, within Glue's limit. */
    static String withSuffix(String name, String suffix) {
        String cut = "_" + Digest.of(name) + suffix;
        return name.length() + suffix.length() <= GLUE_LIMIT
                ? name + suffix
                : name.substring(0, GLUE_LIMIT - cut.length()) + cut;
    }

    /** How the names of all of a schema's tables start, even those that were cut. */
    public static String prefixOf(String schema) {
        String prefix = Words.plain(schema + "_");
        return prefix.substring(0, Math.min(prefix.length(), GLUE_LIMIT / 2));
    }
}
