package io.gluesmith.core.config;

import static java.util.stream.Collectors.toMap;

import io.gluesmith.core.model.partition.Layout;
import io.gluesmith.core.model.partition.PatternLayout;
import io.gluesmith.core.model.schema.HiveType;
import io.gluesmith.core.model.settings.CsvSettings;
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

    static final List<String> SHARED_KEYS = List.of(
            "csvHeader",
            "csvDelimiter",
            "csvQuotes",
            "csvNull",
            "csvOp",
            "primaryKey",
            "timestampColumn",
            "sequenceColumn",
            "excludeColumns");
    private static final List<String> OWN_KEYS =
            List.of("exclude", "name", "layout", "pattern", "columns", "columnNames", "keepLoads", "mirror");

    private TableSettingsReader() {}

    static TableSettings defaults(Setting.Mapping target) {
        return read(new Setting.Mapping(
                target.whole(),
                target.entries().entrySet().stream()
                        .filter(entry -> SHARED_KEYS.contains(entry.getKey()))
                        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue))));
    }

    static Map<String, TableSettings> tables(Setting setting) {
        Map<String, TableSettings> tables = new LinkedHashMap<>();
        setting.entries().forEach((folder, entry) -> {
            if (!folder.matches("[^/]+/[^/]+")) {
                throw entry.error("\"" + folder + "\" must name a table as its folders do: schema/table");
            }
            tables.put(
                    folder,
                    read(entry.mapping(Stream.concat(OWN_KEYS.stream(), SHARED_KEYS.stream())
                            .toArray(String[]::new))));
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
                new CsvSettings(
                        table.optional("csvHeader").map(Setting::flag),
                        table.optional("csvDelimiter").map(Setting::character),
                        table.optional("csvQuotes").map(Setting::flag),
                        table.optional("csvNull").map(Setting::verbatim),
                        table.optional("csvOp").map(rows -> rows.as(CsvSettings.OpRows::of)),
                        table.optional("columnNames")
                                .map(TableSettingsReader::columns)
                                .orElse(List.of())),
                table.optional("columns").map(TableSettingsReader::pins).orElse(Map.of()),
                new LogColumns(
                        table.optional("primaryKey")
                                .map(TableSettingsReader::columns)
                                .orElse(List.of()),
                        table.optional("timestampColumn").map(TableSettingsReader::column),
                        table.optional("sequenceColumn").map(TableSettingsReader::column)),
                table.optional("keepLoads").map(Setting::flag),
                table.optional("mirror").map(Setting::flag),
                new ExcludedColumns(table.optional("excludeColumns")
                        .map(TableSettingsReader::columns)
                        .orElse(List.of())));
    }

    private static String column(Setting setting) {
        return setting.as(ValueParsers::column);
    }

    private static List<String> columns(Setting setting) {
        Set<String> names = new LinkedHashSet<>();
        for (Setting entry : setting.oneOrMore()) {
            if (!names.add(column(entry))) {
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
