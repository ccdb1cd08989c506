package io.gluesmith.core.command.mirror;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import io.gluesmith.core.engine.plan.current.ChangeEvents;
import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.partition.DateFolder;
import io.gluesmith.core.model.partition.DateLayout;
import io.gluesmith.core.model.partition.Layout;
import io.gluesmith.core.model.schema.Column;
import io.gluesmith.core.model.schema.HiveType;
import io.gluesmith.core.model.table.ExampleQueries;
import io.gluesmith.core.model.text.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The statements that keep one mirror, in Athena's dialect: Trino's for queries, and Hive's for DDL. */
public record MirrorSql(String database, String name, ChangeEvents events) {

    /** The type that Iceberg has for one of Hive's. */
    static HiveType inIceberg(HiveType type) {
        return new HiveType(type.text()
                .replaceAll("\\b(tinyint|smallint)\\b(?!:)", "int")
                .replaceAll("\\b(var)?char\\(\\d+\\)", "string"));
    }

    /** The events of the LOAD files, and of the changes up to this one. */
    static String upTo(String lastFile) {
        return "(%s OR %s <= %s)".formatted(ChangeEvents.IS_LOAD, ChangeEvents.FILE, Sql.literal(lastFile));
    }

    /** The events of these change files. The folders and paths only spare Athena reading the others. */
    static String in(S3Folder table, List<LakeFile> files, Layout layout) {
        List<String> conditions = new ArrayList<>(List.of(
                "NOT " + ChangeEvents.IS_LOAD,
                among(ChangeEvents.FILE, files.stream().map(LakeFile::name))));
        if (layout instanceof DateLayout dated) {
            conditions.add(among(
                    ChangeEvents.PARTITION,
                    files.stream()
                            .flatMap(file -> dated.folderOf(file.path()).stream())
                            .map(DateFolder::value)));
        }
        // How an engine spells other characters in $path is not settled.
        if (files.stream().allMatch(file -> table.key(file.path()).matches("[\\w./=-]{1,300}"))) {
            conditions.add(among(ChangeEvents.PATH, files.stream().map(file -> table.uri() + file.path())));
        }
        return String.join(" AND ", conditions);
    }

    private static String among(String column, Stream<String> values) {
        return values.distinct().map(Sql::literal).collect(joining(", ", column + " IN (", ")"));
    }

    String probe(String which) {
        return events.with()
                + "\nSELECT min(%1$s), max(%1$s), count_if(%1$s IS NULL) FROM %2$s WHERE NOT %3$s AND %4$s"
                        .formatted(ChangeEvents.SEQUENCE, ChangeEvents.RELATION, ChangeEvents.IS_LOAD, which);
    }

    String create(S3Folder location, String which) {
        return "CREATE TABLE %s WITH (table_type = 'ICEBERG', is_external = false, format = 'PARQUET', location = %s) AS\n%s\nSELECT %s FROM (%s) WHERE %s <> 'D'"
                .formatted(
                        table(),
                        // Athena is reported to trip over a final slash.
                        Sql.literal(location.uri().replaceFirst("/$", "")),
                        events.with(),
                        cast(),
                        events.newest(selected(which)),
                        ChangeEvents.OP);
    }

    /**
     * Merges the newest of each key's events, since MERGE fails on several.
     *
     * @param whole whether these are all the events, so that any other key is to go; each then starts with a delete
     */
    String merge(String which, boolean whole) {
        String from = selected(which);
        if (whole) {
            String keys = events.columns().stream()
                    .map(column -> events.key().contains(column.name()) ? Sql.identifier(column.name()) : "NULL")
                    .collect(joining(", "));
            from = "(SELECT * FROM %s UNION ALL SELECT %s, 'D', true, NULL, '', NULL FROM %s)"
                    .formatted(from, keys, table());
        }
        String updates = each(
                events.columns().stream().map(Column::name).filter(not(events.key()::contains)), "%1$s = s.%1$s", ", ");
        return String.join(
                "\n",
                "MERGE INTO " + table() + " t USING (",
                events.with(),
                "SELECT %s, %s FROM (%s)".formatted(cast(), ChangeEvents.OP, events.newest(from)),
                ") s ON " + each(events.key().stream(), "t.%1$s = s.%1$s", " AND "),
                "WHEN MATCHED AND s." + ChangeEvents.OP + " = 'D' THEN DELETE"
                        + (updates.isEmpty() ? "" : "\nWHEN MATCHED THEN UPDATE SET " + updates),
                "WHEN NOT MATCHED AND s.%s <> 'D' THEN INSERT (%s) VALUES (%s)"
                        .formatted(
                                ChangeEvents.OP,
                                events.names(),
                                each(events.columns().stream().map(Column::name), "s.%s", ", ")));
    }

    /** Counts the rows that only the view has, and those that only the mirror has. */
    public String compare(String view) {
        String rows = "SELECT %s, 1 AS gluesmith_side FROM %s UNION ALL SELECT %s, -1 FROM %s"
                .formatted(cast(), ExampleQueries.table(database, view), events.names(), table());
        return "SELECT coalesce(sum(greatest(n, 0)), 0), coalesce(sum(greatest(-n, 0)), 0) FROM (SELECT sum(gluesmith_side) AS n FROM (%s) GROUP BY %s)"
                .formatted(rows, events.names());
    }

    String addColumns(List<Column> columns) {
        return columns.stream()
                .map(column -> inDdl(column.name()) + " " + inIceberg(column.type()))
                .collect(joining(", ", "ALTER TABLE " + inDdl() + " ADD COLUMNS (", ")"));
    }

    String widen(Column column) {
        return "ALTER TABLE %s CHANGE COLUMN %2$s %2$s %3$s"
                .formatted(inDdl(), inDdl(column.name()), inIceberg(column.type()));
    }

    String dropColumn(String column) {
        return "ALTER TABLE " + inDdl() + " DROP COLUMN " + inDdl(column);
    }

    String drop() {
        return "DROP TABLE IF EXISTS " + inDdl();
    }

    String optimize() {
        return "OPTIMIZE " + unlessPlain(database, Sql::identifier) + "." + unlessPlain(name, Sql::identifier)
                + " REWRITE DATA USING BIN_PACK";
    }

    /** VACUUM takes no double quotes, and backticks only where a name needs them. */
    String vacuum() {
        return "VACUUM " + unlessPlain(database, MirrorSql::inDdl) + "." + unlessPlain(name, MirrorSql::inDdl);
    }

    /** A key that is null matches nothing, so each merge would insert its row again. */
    private String selected(String which) {
        return "(SELECT %s, %s FROM %s WHERE %s AND %s)"
                .formatted(
                        events.names(),
                        String.join(
                                ", ",
                                ChangeEvents.OP,
                                ChangeEvents.IS_LOAD,
                                ChangeEvents.SEQUENCE,
                                ChangeEvents.FILE,
                                ChangeEvents.TIME),
                        ChangeEvents.RELATION,
                        which,
                        each(events.key().stream(), "%s IS NOT NULL", " AND "));
    }

    private String cast() {
        return events.columns().stream()
                .map(column -> "CAST(%1$s AS %2$s) AS %1$s"
                        .formatted(
                                Sql.identifier(column.name()),
                                inIceberg(column.type()).inSql().replaceAll("\\btimestamp\\b(?!\")", "timestamp(6)")))
                .collect(joining(", "));
    }

    private String table() {
        return ExampleQueries.table(database, name);
    }

    private String inDdl() {
        return inDdl(database) + "." + inDdl(name);
    }

    private static String inDdl(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    private static String unlessPlain(String name, UnaryOperator<String> quote) {
        return name.matches("[a-z][a-z0-9_]*") ? name : quote.apply(name);
    }

    private static String each(Stream<String> names, String format, String separator) {
        return names.map(name -> format.formatted(Sql.identifier(name))).collect(joining(separator));
    }
}
