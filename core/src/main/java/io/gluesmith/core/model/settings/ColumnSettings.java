package io.gluesmith.core.model.settings;

import static java.util.function.Predicate.not;

import io.gluesmith.core.model.schema.Column;
import io.gluesmith.core.model.schema.HiveType;
import io.gluesmith.core.model.schema.OpColumn;
import io.gluesmith.core.model.table.ExcludedColumns;
import io.gluesmith.core.model.table.LogColumns;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What is known of a table's columns from outside its files.
 *
 * @param pins types by name, in lower case
 * @param usualKey the target's, which holds only for a table that has its columns and no key of its own
 * @param holdsNew whether a published table is to gain no column
 */
public record ColumnSettings(
        Map<String, HiveType> pins,
        CsvSettings csv,
        LogColumns log,
        List<String> usualKey,
        Optional<SourceTable> source,
        ExcludedColumns excluded,
        boolean holdsNew) {

    public static final ColumnSettings NONE = of(CsvSettings.DETECT);

    public static ColumnSettings of(CsvSettings csv) {
        return new ColumnSettings(
                Map.of(), csv, LogColumns.UNKNOWN, List.of(), Optional.empty(), ExcludedColumns.NONE, false);
    }

    public ColumnSettings with(LogColumns other) {
        return new ColumnSettings(pins, csv, other, usualKey, source, excluded, holdsNew);
    }

    public ColumnSettings with(ExcludedColumns otherExcluded, boolean holding) {
        return new ColumnSettings(pins, csv, log, usualKey, source, otherExcluded, holding);
    }

    /** The primary key of a table with these columns. Only the usual one must be among them. */
    public List<String> keyAmong(Collection<String> columns) {
        return Stream.of(
                        log.primaryKey(),
                        source.map(SourceTable::primaryKey).orElse(List.of()),
                        columns.containsAll(usualKey) ? usualKey : List.<String>of())
                .filter(not(List::isEmpty))
                .findFirst()
                .orElse(List.of());
    }

    public boolean mayHaveKey() {
        return !keyAmong(usualKey).isEmpty();
    }

    /** For CSV without a header. DMS puts the timestamp before the source's columns, and one that a rule adds after them. */
    public List<String> csvNames() {
        return (!csv.columnNames().isEmpty() || source.isEmpty())
                ? csv.columnNames()
                : Stream.of(
                                Stream.of(OpColumn.NAME),
                                log.timestampColumn().stream(),
                                source.get().columns().stream().map(Column::name),
                                log.sequenceColumn().stream())
                        .flatMap(names -> names)
                        .toList();
    }

    /** For CSV, which has no types of its own. */
    public Map<String, HiveType> csvTypes() {
        Map<String, HiveType> types = new HashMap<>();
        source.ifPresent(table -> table.columns().forEach(column -> types.put(column.name(), column.type())));
        types.putAll(pins);
        return types;
    }
}
