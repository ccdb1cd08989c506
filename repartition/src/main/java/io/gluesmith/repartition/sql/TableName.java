package io.gluesmith.repartition.sql;

import io.gluesmith.core.config.ValueParsers;
import io.gluesmith.core.model.text.Sql;
import java.util.Locale;

/** A table in the Glue catalog. */
public record TableName(String database, String table) {
    /**
     * Reads {@code database.table}.
     *
     * @throws IllegalArgumentException saying what a name looks like
     */
    public static TableName of(String text) {
        String[] parts = text.split("\\.", 2);
        if (parts.length < 2 || !parts[1].matches("[\\w-]{1,255}")) {
            throw new IllegalArgumentException("write it as database.table, in letters, digits, - and _");
        }
        return new TableName(ValueParsers.database(parts[0]), parts[1].toLowerCase(Locale.ROOT));
    }

    String sql() {
        return Sql.identifier(database) + "." + Sql.identifier(table);
    }

    @Override
    public String toString() {
        return database + "." + table;
    }
}
