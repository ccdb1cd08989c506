package io.gluesmith.repartition.run;

import static java.util.stream.Collectors.toCollection;

import io.gluesmith.core.aws.glue.GlueDatabase;
import io.gluesmith.core.aws.glue.StoredTable;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.report.RefusedException;
import io.gluesmith.core.model.schema.Column;
import io.gluesmith.core.model.schema.HiveType;
import io.gluesmith.core.model.table.AthenaViews;
import io.gluesmith.core.model.table.DerivedTable;
import io.gluesmith.core.model.table.TableDefinition;
import io.gluesmith.repartition.sql.TableName;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import software.amazon.awssdk.services.glue.GlueClient;

/**
 * The table that is copied.
 *
 * @param columns its partition keys included, which the copy keeps as ordinary columns
 * @param folders all that it reads, or may come to read
 */
record CopySource(List<Column> columns, Set<S3Folder> folders) {
    static CopySource read(GlueClient glue, TableName name) {
        GlueDatabase catalog = new GlueDatabase(glue, name.database());
        TableDefinition table =
                catalog.table(name.table()).map(StoredTable::definition).orElseThrow(() -> missing(catalog, name));
        if (DerivedTable.RAW.is(table) || AthenaViews.source(table).isPresent()) {
            throw RefusedException.invalid(
                    "Cannot copy " + name
                            + " because only a view reads its folder's files rightly, and a view has no cut-off to count its rows by. Copy the view with CREATE TABLE AS first.");
        }
        Optional<S3Folder> location = table.location();
        String format = table.parameters()
                .getOrDefault("table_type", table.parameters().getOrDefault("spark.sql.sources.provider", ""));
        if (location.isEmpty() || format.matches("(?i)iceberg|delta|hudi")) {
            throw RefusedException.invalid(
                    "Cannot copy " + name + " because it is not a plain table of files in S3, so there is no"
                            + " cut-off to count its rows by. Give the table beneath it, or copy it with CREATE TABLE AS first.");
        }
        Set<S3Folder> folders = table.folders().collect(toCollection(HashSet::new));
        if (!table.partitionKeys().isEmpty()) {
            catalog.partitions(name.table())
                    .all()
                    .flatMap(partition -> partition.location().stream())
                    .filter(folder -> !location.get().contains(folder))
                    .forEach(folders::add);
        }
        Stream<Column> keys = table.partitionKeys().stream()
                .map(key -> new Column(key.name(), new HiveType(key.type().isEmpty() ? "string" : key.type())));
        return new CopySource(Stream.concat(table.columns().stream(), keys).toList(), folders);
    }

    private static RefusedException missing(GlueDatabase catalog, TableName name) {
        return catalog.exists()
                ? RefusedException.badChoice(
                        "table",
                        Optional.of(name.table()),
                        catalog.tables().map(StoredTable::name).toList())
                : RefusedException.invalid(
                        "There is no database \"" + name.database() + "\". Check --table and the region.");
    }

    /** Neither the copy nor Athena's own output may land where the source would read it. */
    void requireApartFrom(S3Folder destination, S3Folder results) {
        for (S3Folder folder : folders) {
            if (folder.contains(destination) || destination.contains(folder)) {
                throw RefusedException.invalid(
                        "Cannot write to %s because it overlaps the source's %s. Give a folder elsewhere as --to."
                                .formatted(destination.uri(), folder.uri()));
            }
        }
        Stream.concat(folders.stream(), Stream.of(destination))
                .filter(folder -> folder.contains(results))
                .findFirst()
                .ifPresent(folder -> {
                    throw RefusedException.invalid(
                            "Cannot use %s for Athena's results because it is within %s. Give another with --results or --workgroup."
                                    .formatted(results.uri(), folder.uri()));
                });
    }
}
