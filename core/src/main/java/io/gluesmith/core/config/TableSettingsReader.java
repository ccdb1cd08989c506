package io.gluesmith.core.config;

import io.gluesmith.core.model.partition.Layout;
import io.gluesmith.core.model.partition.PatternLayout;
import io.gluesmith.core.model.schema.HiveType;
import io.gluesmith.core.model.settings.ColumnRules;
import io.gluesmith.core.model.settings.CsvSettings;
import io.gluesmith.core.model.table.BeforeImageNames;
import io.gluesmith.core.model.table.ExcludedColumns;
import io.gluesmith.core.model.table.LogColumns;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the settings that are about tables. Some may also stand on a target, and then hold for all its tables. */
final class TableSettingsReader {

    private static final List<String> SHARED_KEYS = List.of(
            "csvHeader",
            "csvDelimiter",
            "csvQuotes",
            "csvNull",
            "csvOp",
            "primaryKey",
            "timestampColumn",
            "sequenceColumn",
            "retention",
            "beforeImage",
            "commitTimezone",
            "excludeColumns");
    private static final List<String> OWN_KEYS = List.of(
            "exclude", "name", "layout", "pattern", "columns", "columnNames", "keepLoads", "mirror", "staleAfter");

    private TableSettingsReader() {}

    static String[] withShared(List<String> keys) {
        return Stream.concat(keys.stream(), SHARED_KEYS.stream()).toArray(String[]::new);
    }

    static TableSettings defaults(Setting.Mapping target) {
        Map<String, Setting> shared = new LinkedHashMap<>(target.entries());
        shared.keySet().retainAll(SHARED_KEYS);
        return read(new Setting.Mapping(target.whole(), shared));
    }

    static Map<String, TableSettings> tables(Setting setting) {
        Map<String, TableSettings> tables = new LinkedHashMap<>();
        setting.entries().forEach((folder, entry) -> {
            if (!folder.matches("[^/]+/[^/]+")) {
                throw entry.error("\"" + folder + "\" must name a table as its folders do: schema/table");
            }
            tables.put(folder, read(entry.mapping(withShared(OWN_KEYS))));
        });
        return tables;
    }

    private static TableSettings read(Setting.Mapping table) {
        if (table.optional("layout").isPresent() && table.optional("pattern").isPresent()) {
            throw table.required("pattern").error("a table has a layout or a pattern, not both");
        }
        return new TableSettings(
                table.optional("exclude").map(Setting::flag),
                table.optional("name")
                        .map(name -> name.matching("[a-z0-9_]{1,255}", "use up to 255 of a-z, 0-9 and _")),
                table.optional("layout", Layout::of),
                table.optional("pattern").map(pattern -> pattern.asEvenIfEmpty(PatternLayout::of)),
                columnRules(table),
                table.optional("keepLoads").map(Setting::flag),
                table.optional("retention", ValueParsers::duration),
                table.optional("mirror").map(Setting::flag),
                table.optional("staleAfter", ValueParsers::duration));
    }

    private static ColumnRules columnRules(Setting.Mapping table) {
        CsvSettings csv = new CsvSettings(
                table.optional("csvHeader").map(Setting::flag),
                table.optional("csvDelimiter").map(Setting::character),
                table.optional("csvQuotes").map(Setting::flag),
                table.optional("csvNull").map(Setting::verbatim),
                table.optional("csvOp", CsvSettings.OpRows::of),
                columns(table, "columnNames"));
        Map<String, HiveType> pins =
                table.optional("columns").map(TableSettingsReader::pins).orElse(Map.of());
        LogColumns log = new LogColumns(
                columns(table, "primaryKey"),
                table.optional("timestampColumn", ValueParsers::column),
                table.optional("sequenceColumn", ValueParsers::column),
                table.optional("beforeImage", BeforeImageNames::parse),
                table.optional("commitTimezone", ValueParsers::zone));
        return new ColumnRules(pins, csv, log, new ExcludedColumns(columns(table, "excludeColumns")));
    }

    private static List<String> columns(Setting.Mapping table, String key) {
        Set<String> names = new LinkedHashSet<>();
        for (Setting entry : table.optional(key).map(Setting::oneOrMore).orElse(List.of())) {
            if (!names.add(entry.as(ValueParsers::column))) {
                throw entry.error(entry.text() + " is given twice; column names ignore letter case");
            }
        }
        return List.copyOf(names);
    }

    private static Map<String, HiveType> pins(Setting setting) {
        Map<String, HiveType> pins = new LinkedHashMap<>();
        setting.entries().forEach((column, type) -> {
            if (pins.put(column.toLowerCase(Locale.ROOT), type.as(HiveType::of)) != null) {
                throw type.error(column + " is given twice; column names ignore letter case");
            }
        });
        return pins;
    }
}
