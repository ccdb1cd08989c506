package io.gluesmith.it.support;

import io.gluesmith.core.model.schema.Column;
import io.gluesmith.core.model.schema.HiveType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.glue.model.EntityNotFoundException;
import software.amazon.awssdk.services.glue.model.Table;
import software.amazon.awssdk.services.glue.model.TableInput;

/** Reads and edits the catalog through the plain SDK, as any other tool would. */
public final class GlueTables {
    private GlueTables() {}

    public static Optional<Table> named(GlueClient glue, String database, String name) {
        try {
            return Optional.of(
                    glue.getTable(get -> get.databaseName(database).name(name)).table());
        } catch (EntityNotFoundException e) {
            return Optional.empty();
        }
    }

    public static Stream<Table> startingWith(GlueClient glue, String database, String prefix) {
        try {
            return glue.getTablesPaginator(get -> get.databaseName(database).expression(prefix + ".*")).stream()
                    .flatMap(page -> page.tableList().stream())
                    .toList()
                    .stream();
        } catch (EntityNotFoundException e) {
            return Stream.empty();
        }
    }

    public static Stream<software.amazon.awssdk.services.glue.model.Partition> partitions(
            GlueClient glue, String database, String name) {
        return glue.getPartitionsPaginator(get -> get.databaseName(database).tableName(name)).stream()
                .flatMap(page -> page.partitions().stream());
    }

    public static List<Column> columnsOf(Table table) {
        return table.storageDescriptor().columns().stream()
                .map(column -> new Column(column.name(), new HiveType(column.type())))
                .toList();
    }

    /** The table as it would have to be written to stay the same. */
    public static TableInput inputOf(Table table) {
        return TableInput.builder()
                .name(table.name())
                .description(table.description())
                .owner(table.owner())
                .retention(table.retention())
                .storageDescriptor(table.storageDescriptor())
                .partitionKeys(table.partitionKeys())
                .tableType(table.tableType())
                .parameters(table.parameters())
                .build();
    }
}
