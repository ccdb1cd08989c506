package io.gluesmith.core.engine.plan.table;

import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.partition.DateLayout;
import io.gluesmith.core.model.partition.Layout;
import io.gluesmith.core.model.partition.PatternLayout;
import io.gluesmith.core.model.schema.Column;
import io.gluesmith.core.model.schema.CsvDialect;
import io.gluesmith.core.model.schema.SchemaVersion;
import io.gluesmith.core.model.table.Projection;
import io.gluesmith.core.model.table.TableDefinition;
import io.gluesmith.core.model.table.TableOwnership;
import io.gluesmith.core.read.dms.SupersededData;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a table's files call for.
 *
 * @param projection present for a table in date folders
 * @param pattern present for a table that is written by one
 * @param keys the partition keys, before any is renamed to differ from a column
 * @param csv absent for Parquet
 * @param complete whether the versions are those of all its files
 * @param superseded absent for a table that can have no key
 */
public record DesiredTable(
        S3Folder location,
        Optional<Projection> projection,
        Optional<PatternPartitioning> pattern,
        List<String> keys,
        List<SchemaVersion> versions,
        Optional<CsvDialect> csv,
        boolean complete,
        Optional<SupersededData> superseded) {
    public DesiredTable withVersions(List<SchemaVersion> found) {
        return new DesiredTable(location, projection, pattern, keys, found, csv, complete, superseded);
    }

    public static List<String> keysOf(Layout layout) {
        if (layout instanceof PatternLayout pattern) {
            return pattern.keys();
        }
        if (layout instanceof Layout.Keyed keyed) {
            return keyed.keys();
        }
        return layout instanceof DateLayout ? List.of(TableOwnership.KEY) : List.of();
    }

    public boolean hasUnusualOrderValues() {
        return csv.filter(dialect -> dialect.has(CsvDialect.Quirk.UNUSUAL_ORDER_VALUES))
                        .isPresent()
                || versions.stream()
                        .anyMatch(
                                version -> version.schema().unusualOrderValues().isPresent());
    }

    public Layout layout() {
        return projection
                .<Layout>map(Projection::layout)
                .or(() -> pattern.map(PatternPartitioning::layout))
                .orElseGet(() -> keys.isEmpty() ? Layout.NONE : new Layout.Keyed(keys));
    }

    /** Whether only registered partitions can lead queries to its files. */
    public boolean needsRegistering() {
        return !keys.isEmpty()
                && projection.isEmpty()
                && pattern.flatMap(PatternPartitioning::projectedFrom).isEmpty();
    }

    /** Those of its files, and of the table over them, which may have named them. */
    public List<String> columnNames(TableDefinition table) {
        Stream<String> inFiles = versions.stream().flatMap(version -> version.names().stream());
        return Stream.concat(inFiles, Column.names(table.columns()).stream())
                .distinct()
                .toList();
    }
}
