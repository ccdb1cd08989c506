package io.gluesmith.testkit.athena;

import io.gluesmith.core.model.schema.HiveType;
import io.gluesmith.core.model.text.Sql;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Athena's statements on Iceberg tables, as Trino spells them. */
final class IcebergDdl {

    private static final String NAME = "(?:`(?:[^`]|``)+`|[a-z]\\w*)";
    private static final String TABLE = "(" + NAME + ")\\.(" + NAME + ")";
    private static final Pattern ADD = Pattern.compile("(?s)ALTER TABLE " + TABLE + " ADD COLUMNS \\((.+)\\)");
    private static final Pattern COLUMN = Pattern.compile("(" + NAME + ") (\\S+?)(?:, |$)");
    private static final Pattern CHANGE =
            Pattern.compile("(?s)ALTER TABLE " + TABLE + " CHANGE COLUMN (" + NAME + ") \\3 (\\S+)");
    private static final Pattern DROP_COLUMN =
            Pattern.compile("(?s)ALTER TABLE " + TABLE + " DROP COLUMN (" + NAME + ")");
    private static final Pattern DROP = Pattern.compile("DROP TABLE IF EXISTS " + TABLE);
    private static final Pattern VACUUM = Pattern.compile("VACUUM " + TABLE);
    private static final Pattern OPTIMIZE = Pattern.compile("OPTIMIZE ([\\w.\"-]+) REWRITE DATA USING BIN_PACK");

    private IcebergDdl() {}

    /** Empty for any other statement. As in Athena, DDL takes backticks and Hive's types, and no double quotes. */
    static Optional<List<String>> forTrino(String sql) {
        Matcher add = ADD.matcher(sql);
        if (add.matches()) {
            return Optional.of(COLUMN.matcher(add.group(3))
                    .results()
                    .map(column -> "ALTER TABLE %s ADD COLUMN %s %s"
                            .formatted(table(add), name(column.group(1)), type(column.group(2))))
                    .toList());
        }
        return one(
                        CHANGE,
                        sql,
                        change -> "ALTER TABLE %s ALTER COLUMN %s SET DATA TYPE %s"
                                .formatted(table(change), name(change.group(3)), type(change.group(4))))
                .or(() -> one(
                        DROP_COLUMN, sql, drop -> "ALTER TABLE " + table(drop) + " DROP COLUMN " + name(drop.group(3))))
                .or(() -> one(DROP, sql, drop -> "DROP TABLE IF EXISTS " + table(drop)))
                .or(() -> one(VACUUM, sql, vacuum -> "ALTER TABLE " + table(vacuum) + " EXECUTE expire_snapshots"))
                .or(() -> one(
                        OPTIMIZE, sql, optimize -> "ALTER TABLE iceberg." + optimize.group(1) + " EXECUTE optimize"));
    }

    private static Optional<List<String>> one(Pattern form, String sql, Function<Matcher, String> translation) {
        return Optional.of(form.matcher(sql))
                .filter(Matcher::matches)
                .map(translation)
                .map(List::of);
    }

    private static String table(Matcher statement) {
        return "iceberg." + name(statement.group(1)) + "." + name(statement.group(2));
    }

    private static String name(String spelled) {
        return Sql.identifier(spelled.replaceAll("^`|`$", "").replace("``", "`"));
    }

    private static String type(String hive) {
        if (hive.matches(".*\\b(tinyint|smallint|char|varchar)\\b.*")) {
            throw Athena.invalid("Type not supported for Iceberg: " + hive);
        }
        return HiveType.of(hive).inSql().replace("timestamp", "timestamp(6)");
    }
}
