package io.gluesmith.core.engine.plan.current;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import io.gluesmith.core.engine.plan.table.ChangeLogSource;
import io.gluesmith.core.engine.plan.table.ChangeLogSource.Field;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.schema.OpColumn;
import io.gluesmith.core.model.table.ExampleQueries;
import io.gluesmith.core.model.table.LogColumns;
import io.gluesmith.core.model.text.Sql;
import io.gluesmith.core.read.dms.SupersededData;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the {@link ChangeEvents} of one change log. All the columns that it is given exist. */
final class EventsBuilder {

    private static final String NO_TEXT = "CAST(NULL AS varchar)";
    private static final String LOG = "gluesmith_log";

    private final ChangeLogSource log;
    private final LogColumns meaning;
    private final List<Field> own;
    private final Optional<Field> dateKey;

    /**
     * Keys other than a date's are the source's own columns.
     *
     * @param known names that are the source's whatever they look like
     */
    EventsBuilder(ChangeLogSource log, LogColumns meaning, boolean dated, Set<String> known) {
        this.log = log;
        this.meaning = meaning;
        this.dateKey = dated ? log.partitionKeys().stream().findFirst() : Optional.empty();
        this.own = Stream.concat(log.fields().stream(), dated ? Stream.empty() : log.partitionKeys().stream())
                .filter(field -> known.contains(field.name())
                        || meaning.primaryKey().contains(field.name())
                        || !isDmss(field.name()))
                .toList();
    }

    private boolean isDmss(String column) {
        return OpColumn.isName(column)
                || Stream.of(meaning.timestampColumn(), meaning.sequenceColumn())
                        .anyMatch(Optional.of(column)::equals)
                || meaning.beforeImageNames()
                        .columnOf(column)
                        .flatMap(log::field)
                        .isPresent();
    }

    boolean hasBeforeImages() {
        return meaning.primaryKey().stream()
                .anyMatch(column -> beforeImage(column).isPresent());
    }

    private Optional<Field> beforeImage(String column) {
        return log.field(meaning.beforeImageNames().imageOf(column)).filter(not(own::contains));
    }

    ChangeEvents build(S3Folder location, SupersededData superseded, OrderSql order) {
        String sequence = order.sequence(text(meaning.sequenceColumn()), holdsText(meaning.sequenceColumn()));
        String time = meaning.timestampColumn().isEmpty()
                ? NO_TEXT
                : order.time(
                        text(meaning.timestampColumn()),
                        holdsText(meaning.timestampColumn()),
                        meaning.commitTimezone());
        List<String> selected =
                new ArrayList<>(own.stream().map(Field::selected).toList());
        selected.addAll(List.of(
                text(Optional.of(OpColumn.NAME)) + " AS gluesmith_written_op",
                ExampleQueries.IS_LOAD + " AS " + ChangeEvents.IS_LOAD,
                "IF(%s, NULL, %s) AS %s".formatted(ExampleQueries.IS_LOAD, sequence, ChangeEvents.SEQUENCE),
                "regexp_extract(\"$path\", '[^/]*$') AS " + ChangeEvents.FILE,
                time + " AS " + ChangeEvents.TIME,
                "\"$path\" AS " + ChangeEvents.PATH,
                dateKey.map(Field::expression).orElse(NO_TEXT) + " AS " + ChangeEvents.PARTITION));
        List<String> key = meaning.primaryKey();
        IntStream.range(0, hasBeforeImages() ? key.size() : 0)
                .forEach(i -> selected.add(oldValue(key.get(i)) + " AS gluesmith_old_" + i));

        String keyChanged = IntStream.range(0, key.size())
                .mapToObj(i -> "gluesmith_old_" + i + " IS DISTINCT FROM " + Sql.identifier(key.get(i)))
                .collect(joining(" OR ", "(gluesmith_written_op = 'U' AND (", "))"));
        String op =
                "CASE WHEN %s THEN 'I' WHEN gluesmith_written_op IN ('U', 'D') THEN gluesmith_written_op ELSE 'I' END"
                        .formatted(ChangeEvents.IS_LOAD + (hasBeforeImages() ? " OR " + keyChanged : ""));
        List<String> counted = stillCounting(location, superseded);
        String events = events(own.stream().map(field -> Sql.identifier(field.name())), op, counted);
        if (hasBeforeImages()) {
            // An update of a key deletes the old key, and inserts the new.
            Stream<String> oldKey = own.stream()
                    .map(field -> key.contains(field.name()) ? "gluesmith_old_" + key.indexOf(field.name()) : "NULL");
            counted.add(keyChanged);
            events += "\n  UNION ALL\n" + events(oldKey, "'D'", counted);
        }
        String with = "WITH " + LOG + " AS (\n  SELECT\n    " + String.join(",\n    ", selected) + "\n  FROM "
                + log.from() + log.filter().map("\n  WHERE "::concat).orElse("") + "\n), " + ChangeEvents.RELATION
                + " AS (\n"
                + events + "\n)";
        return new ChangeEvents(with, own.stream().map(Field::column).toList(), key);
    }

    private static String events(Stream<String> values, String op, List<String> conditions) {
        Stream<String> order = Stream.of(
                op + " AS " + ChangeEvents.OP,
                ChangeEvents.IS_LOAD,
                ChangeEvents.SEQUENCE,
                ChangeEvents.FILE,
                ChangeEvents.TIME,
                ChangeEvents.PATH,
                ChangeEvents.PARTITION);
        return "  SELECT " + Stream.concat(values, order).collect(joining(", ")) + "\n  FROM " + LOG
                + (conditions.isEmpty() ? "" : "\n  WHERE " + String.join("\n    AND ", conditions));
    }

    private static List<String> stillCounting(S3Folder location, SupersededData superseded) {
        List<String> conditions = new ArrayList<>();
        if (!superseded.olderLoads().isEmpty()) {
            conditions.add(superseded.olderLoads().stream()
                    .sorted()
                    .map(path -> Sql.literal(location.uri() + path))
                    .collect(joining(", ", ChangeEvents.PATH + " NOT IN (", ")")));
        }
        String orLater = superseded
                .committedBefore()
                .map(time -> " OR " + ChangeEvents.TIME + " >= " + Sql.literal(time))
                .orElse("");
        superseded
                .lastChange()
                .map(Sql::literal)
                .ifPresent(name -> conditions.add(
                        "(%s OR %s > %s%s)".formatted(ChangeEvents.IS_LOAD, ChangeEvents.FILE, name, orLater)));
        return conditions;
    }

    /** A before image is filled only where that part of the key changed. */
    private String oldValue(String column) {
        Field now = log.field(column).orElseThrow();
        return beforeImage(column)
                .map(before -> before.column().type().isText() ? blankAsNull(before.expression()) : before.expression())
                .map(before -> "coalesce(CAST(%s AS %s), %s)"
                        .formatted(before, now.column().type().inSql(), now.expression()))
                .orElse(now.expression());
    }

    private String text(Optional<String> column) {
        return column.flatMap(log::field)
                .map(field -> blankAsNull("CAST(" + field.expression() + " AS varchar)"))
                .orElse(NO_TEXT);
    }

    private boolean holdsText(Optional<String> column) {
        return column.flatMap(log::field)
                .filter(field -> field.column().type().isText())
                .isPresent();
    }

    private static String blankAsNull(String text) {
        return "NULLIF(NULLIF(" + text + ", ''), 'NULL')";
    }
}
