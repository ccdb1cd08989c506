package io.gluesmith.core.model.settings;

import io.gluesmith.core.model.schema.HiveType;
import io.gluesmith.core.model.table.ExcludedColumns;
import io.gluesmith.core.model.table.LogColumns;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What the configuration says about a table's columns.
 *
 * @param pins types by name, in lower case
 */
public record ColumnRules(Map<String, HiveType> pins, CsvSettings csv, LogColumns log, ExcludedColumns excluded) {
    public ColumnRules {
        excluded = log.beforeImage().map(excluded::with).orElse(excluded);
    }

    public static ColumnRules of(CsvSettings csv) {
        return new ColumnRules(Map.of(), csv, LogColumns.UNKNOWN, ExcludedColumns.NONE);
    }

    public ColumnRules with(LogColumns other) {
        return new ColumnRules(pins, csv, other, excluded);
    }

    /** With whatever these leave open taken from the others. */
    public ColumnRules or(ColumnRules other) {
        Map<String, HiveType> allPins = new LinkedHashMap<>(other.pins);
        allPins.putAll(pins);
        return new ColumnRules(allPins, csv.or(other.csv), log.or(other.log), excluded.plus(other.excluded));
    }
}
