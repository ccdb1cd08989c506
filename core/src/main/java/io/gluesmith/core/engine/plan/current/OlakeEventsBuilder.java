package io.gluesmith.core.engine.plan.current;

import static java.util.stream.Collectors.joining;

import io.gluesmith.core.engine.plan.table.ChangeLogSource;
import io.gluesmith.core.engine.plan.table.ChangeLogSource.Field;
import io.gluesmith.core.model.text.Sql;
import io.gluesmith.core.read.olake.OlakeColumns;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Writes the {@link ChangeEvents} of a log that OLake wrote. Its changes go by when the source committed them, which a replay
 * repeats. A row without such a time, as of a snapshot, replaces all that OLake wrote of its key before it.
 */
record OlakeEventsBuilder(ChangeLogSource log, List<String> key) {
    private static final Set<String> ADDED = Set.of(OlakeColumns.OP, OlakeColumns.WRITTEN, OlakeColumns.COMMITTED);

    private static final String WITH = """
            WITH gluesmith_log AS (
              SELECT
                %1$s,
                %2$s AS gluesmith_written_op,
                CAST(%3$s AS varchar) AS gluesmith_written,
                IF(%2$s <> 'r' AND %4$s > TIMESTAMP '1970-01-02 00:00:00', CAST(%4$s AS varchar)) AS gluesmith_committed,
                "$path" AS gluesmith_path
              FROM %5$s
            ), %6$s AS (
              SELECT
                %7$s,
                %8$s
              FROM gluesmith_log
            )""";

    ChangeEvents build() {
        List<Field> own = Stream.concat(
                        log.fields().stream().filter(field -> !ADDED.contains(field.name())),
                        log.partitionKeys().stream().filter(field -> key.contains(field.name())))
                .toList();
        String lastSnapshot =
                "max(IF(gluesmith_committed IS NULL, gluesmith_written)) OVER (PARTITION BY %s ORDER BY gluesmith_written)"
                        .formatted(key.stream().map(Sql::identifier).collect(joining(", ")));
        List<String> order = List.of(
                "CASE WHEN gluesmith_written_op = 'd' THEN 'D' WHEN gluesmith_written_op = 'u' AND gluesmith_committed IS NOT NULL THEN 'U' ELSE 'I' END AS "
                        + ChangeEvents.OP,
                "false AS " + ChangeEvents.IS_LOAD,
                "coalesce(%s, '0') || ' ' || coalesce(gluesmith_committed, '0') || ' ' || coalesce(gluesmith_written, '0') || IF(gluesmith_written_op = 'r', '', ' 1') AS %s"
                        .formatted(lastSnapshot, ChangeEvents.SEQUENCE),
                "'' AS " + ChangeEvents.FILE,
                "coalesce(gluesmith_committed, gluesmith_written) AS " + ChangeEvents.TIME,
                ChangeEvents.PATH,
                "CAST(NULL AS varchar) AS " + ChangeEvents.PARTITION);
        String with = WITH.formatted(
                own.stream().map(Field::selected).collect(joining(",\n    ")),
                log.field(OlakeColumns.OP).orElseThrow().expression(),
                time(OlakeColumns.WRITTEN),
                time(OlakeColumns.COMMITTED),
                log.from() + log.filter().map("\n  WHERE "::concat).orElse(""),
                ChangeEvents.RELATION,
                own.stream().map(field -> Sql.identifier(field.name())).collect(joining(", ")),
                String.join(",\n    ", order));
        return new ChangeEvents(with, own.stream().map(Field::column).toList(), key);
    }

    /** Early versions wrote times as epoch milliseconds. */
    private String time(String column) {
        return log.field(column)
                .map(field -> (field.column().type().isNumber()
                                ? "date_add('millisecond', %s, TIMESTAMP '1970-01-01 00:00:00.000')"
                                : "CAST(%s AS timestamp)")
                        .formatted(field.expression()))
                .orElse("CAST(NULL AS timestamp)");
    }
}
