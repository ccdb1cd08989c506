package io.gluesmith.core.model.schema;

import java.util.List;
import java.util.Locale;

/** A column. Its name is in lower case, as the catalog keeps it and as engines match it. */
public record Column(String name, HiveType type) {
    public Column {
        name = name.toLowerCase(Locale.ROOT);
    }

    public static List<String> names(List<Column> columns) {
        return columns.stream().map(Column::name).toList();
    }
}
