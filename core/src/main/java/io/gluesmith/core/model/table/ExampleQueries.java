package io.gluesmith.core.model.table;

import io.gluesmith.core.model.partition.DateLayout;
import io.gluesmith.core.model.text.Sql;
import java.time.LocalDateTime;
import java.util.Optional;

/** The SQL that reports offer. Names are always quoted, so reserved words and leading digits work. */
public final class ExampleQueries {
    /** Whether a row is of a LOAD file, under any name that a move gives one. */
    public static final String IS_LOAD = "regexp_like(\"$path\", '[/_]LOAD[0-9A-Fa-f]{8}(-[0-9a-f]{12})*(\\.[^/]*)?$')";

    private ExampleQueries() {}

    /** The newest folder's rows. */
    public static String sample(String database, String table, String key, Optional<Projection> projection) {
        String filter = projection
                .map(found -> " WHERE " + since(key, found.layout(), found.newest()))
                .orElse("");
        return "SELECT * FROM " + table(database, table) + filter + " LIMIT 10";
    }

    public static String all(String database, String table) {
        return sample(database, table, "", Optional.empty());
    }

    /** A table's LOAD files, with the rows in each. */
    public static String loadFiles(String database, String table) {
        return "SELECT \"$path\", count(*) FROM " + table(database, table)
                + " WHERE regexp_like(\"$path\", 'LOAD[0-9A-F]{8}[^/]*$') GROUP BY 1 ORDER BY 1";
    }

    private static String since(String key, DateLayout layout, LocalDateTime start) {
        if (layout.sortsByDate()) {
            return key + " >= " + Sql.literal(layout.value(start));
        }
        String format =
                layout.format().replace("yyyy", "%Y").replace("MM", "%m").replace("dd", "%d");
        return "date_parse(%s, %s) >= DATE '%s'".formatted(key, Sql.literal(format), start.toLocalDate());
    }

    public static String table(String database, String table) {
        return Sql.identifier(database) + "." + Sql.identifier(table);
    }
}
