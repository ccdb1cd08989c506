package io.gluesmith.core.model.table;

import io.gluesmith.core.model.schema.Column;
import io.gluesmith.core.model.schema.FileSchema;
import io.gluesmith.core.model.schema.OpColumn;
import io.gluesmith.core.model.schema.SchemaVersion;
import io.gluesmith.core.model.text.Glob;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The columns that are not to be published, as names or {@link Glob}s in lower case. */
public record ExcludedColumns(List<String> patterns) {
    public static final ExcludedColumns NONE = new ExcludedColumns(List.of());

    /** Holds the patterns, one to a line, for an audit or a sync that has no configuration. */
    public static final String PROPERTY = "gluesmith.excludeColumns";

    public ExcludedColumns {
        patterns = patterns.stream().distinct().sorted().toList();
    }

    /** Those that a table was last published with. */
    public static ExcludedColumns of(Optional<TableDefinition> table) {
        return new ExcludedColumns(table.flatMap(published -> published.parameter(PROPERTY)).stream()
                .flatMap(String::lines)
                .toList());
    }

    public ExcludedColumns plus(ExcludedColumns others) {
        return new ExcludedColumns(
                Stream.concat(patterns.stream(), others.patterns.stream()).toList());
    }

    public boolean matches(String column) {
        return patterns.stream().anyMatch(pattern -> matches(pattern, column));
    }

    /** A column's before image holds its values too. Op holds none, and the log means nothing without it. */
    private static boolean matches(String pattern, String column) {
        return !OpColumn.isName(column)
                && (Glob.matches(pattern, column) || Glob.matches(LogColumns.BEFORE_IMAGE + pattern, column));
    }

    /** The patterns that match any of these. */
    public List<String> matching(Collection<String> columns) {
        return patterns.stream()
                .filter(pattern -> columns.stream().anyMatch(column -> matches(pattern, column)))
                .toList();
    }

    public List<Column> without(List<Column> columns) {
        return columns.stream().filter(column -> !matches(column.name())).toList();
    }

    public <T> Map<String, T> without(Map<String, T> byColumn) {
        Map<String, T> kept = new LinkedHashMap<>(byColumn);
        kept.keySet().removeIf(this::matches);
        return kept;
    }

    public SchemaVersion without(SchemaVersion version) {
        FileSchema all = version.schema();
        FileSchema kept = new FileSchema(without(all.columns()), without(all.caveats()));
        return new SchemaVersion(version.firstFile(), kept);
    }

    public Optional<String> stored() {
        String text = String.join("\n", patterns);
        return text.isEmpty() ? Optional.empty() : Optional.of(text);
    }
}
