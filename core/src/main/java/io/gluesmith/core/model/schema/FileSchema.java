package io.gluesmith.core.model.schema;

import java.util.List;
import java.util.Map;

/**
 * The columns of a file, or of a run of files.
 *
 * @param caveats by column name, a warning for each column that no Hive type reads right
 */
public record FileSchema(List<Column> columns, Map<String, String> caveats) {
    public static FileSchema of(List<Column> columns) {
        return new FileSchema(columns, Map.of());
    }
}
