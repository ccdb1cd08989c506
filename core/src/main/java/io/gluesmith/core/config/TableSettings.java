package io.gluesmith.core.config;

import io.gluesmith.core.model.partition.Layout;
import io.gluesmith.core.model.partition.PatternLayout;
import io.gluesmith.core.model.schema.HiveType;
import io.gluesmith.core.model.settings.CsvSettings;
import io.gluesmith.core.model.table.ExcludedColumns;
import io.gluesmith.core.model.table.LogColumns;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** What the configuration says about one table. Pinned types go by column name, in lower case. */
public record TableSettings(
        Optional<Boolean> excluded,
        Optional<String> name,
        Optional<Layout> layout,
        Optional<PatternLayout> pattern,
        CsvSettings csv,
        Map<String, HiveType> pins,
        LogColumns log,
        Optional<Boolean> keptLoads,
        Optional<Boolean> mirrored,
        ExcludedColumns excludedColumns) {

    public static final String EXCLUDED = "Excluded in gluesmith.yaml.";

    static final TableSettings DEFAULT = new TableSettings(
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            CsvSettings.DETECT,
            Map.of(),
            LogColumns.UNKNOWN,
            Optional.empty(),
            Optional.empty(),
            ExcludedColumns.NONE);

    public boolean exclude() {
        return excluded.orElse(false);
    }

    /** Whether older full loads are meant to stay beside the newest. */
    public boolean keepLoads() {
        return keptLoads.orElse(false);
    }

    public boolean isMirrored() {
        return !exclude() && mirrored.orElse(true);
    }

    TableSettings with(LogColumns other) {
        return new TableSettings(
                excluded, name, layout, pattern, csv, pins, other, keptLoads, mirrored, excludedColumns);
    }

    TableSettings with(PatternLayout other) {
        return new TableSettings(
                excluded, name, layout, Optional.of(other), csv, pins, log, keptLoads, mirrored, excludedColumns);
    }

    /** Its own pattern, or else the one from elsewhere, unless it has a layout of its own. */
    public Optional<PatternLayout> patternOr(Optional<PatternLayout> other) {
        return pattern.or(() -> other.filter(any -> layout.isEmpty()));
    }

    /** With whatever these settings leave open taken from the others. */
    TableSettings or(TableSettings fallback) {
        Map<String, HiveType> allPins = new LinkedHashMap<>(fallback.pins);
        allPins.putAll(pins);
        return new TableSettings(
                excluded.or(fallback::excluded),
                name.or(fallback::name),
                layout.or(fallback::layout),
                patternOr(fallback.pattern),
                csv.or(fallback.csv),
                allPins,
                log.or(fallback.log),
                keptLoads.or(fallback::keptLoads),
                mirrored.or(fallback::mirrored),
                excludedColumns.plus(fallback.excludedColumns));
    }
}
