package io.gluesmith.core.model.settings;

import io.gluesmith.core.model.schema.HiveType;
import io.gluesmith.core.model.schema.OpColumn;
import io.gluesmith.core.model.table.ExcludedColumns;
import io.gluesmith.core.model.table.LogColumns;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What is known of a table's columns from outside its files.
 *
 * @param usualKey the target's, which holds only for a table that has its columns and no key of its own
 * @param holdsNew whether a published table is to gain no column
 */
public record ColumnSettings(ColumnRules rules, List<String> usualKey, Optional<SourceTable> source, boolean holdsNew) {

    public static final ColumnSettings NONE = of(CsvSettings.DETECT);

    public static ColumnSettings of(CsvSettings csv) {
        return new ColumnSettings(ColumnRules.of(csv), List.of(), Optional.empty(), false);
    }

    public Map<String, HiveType> pins() {
        return rules.pins();
    }

    public CsvSettings csv() {
        return rules.csv();
    }

    public LogColumns log() {
        return rules.log();
    }

    public ExcludedColumns excluded() {
        return rules.excluded();
    }

    public ColumnSettings with(LogColumns other) {
        return new ColumnSettings(rules.with(other), usualKey, source, holdsNew);
    }

    public ColumnSettings with(ExcludedColumns otherExcluded, boolean holding) {
        return new ColumnSettings(new ColumnRules(pins(), csv(), log(), otherExcluded), usualKey, source, holding);
    }

    /** The primary key of a table with these columns. Only the usual one must be among them. */
    public List<String> keyAmong(Collection<String> columns) {
        List<String> ofSource = source.map(SourceTable::primaryKey).orElse(List.of());
        List<String> own = log().primaryKey().isEmpty() ? ofSource : log().primaryKey();
        return own.isEmpty() && columns.containsAll(usualKey) ? usualKey : own;
    }

    public boolean mayHaveKey() {
        return !keyAmong(usualKey).isEmpty();
    }

    /** For CSV without a header. DMS puts the timestamp before the source's columns, and one that a rule adds after them. */
    public List<String> csvNames() {
        if (!csv().columnNames().isEmpty() || source.isEmpty()) {
            return csv().columnNames();
        }
        List<String> names = new ArrayList<>(List.of(OpColumn.NAME));
        log().timestampColumn().ifPresent(names::add);
        source.get().columns().forEach(column -> names.add(column.name()));
        log().sequenceColumn().ifPresent(names::add);
        return names;
    }

    /** For CSV, which has no types of its own. */
    public Map<String, HiveType> csvTypes() {
        Map<String, HiveType> types = new HashMap<>();
        source.ifPresent(table -> table.columns().forEach(column -> types.put(column.name(), column.type())));
        types.putAll(pins());
        return types;
    }
}
