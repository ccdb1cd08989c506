package io.gluesmith.core.aws.glue;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import io.gluesmith.core.model.table.ColumnDefinition;
import io.gluesmith.core.model.table.PartitionDefinition;
import io.gluesmith.core.model.table.StorageDefinition;
import io.gluesmith.core.model.table.TableDefinition;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.glue.model.Column;
import software.amazon.awssdk.services.glue.model.Partition;
import software.amazon.awssdk.services.glue.model.PartitionInput;
import software.amazon.awssdk.services.glue.model.SerDeInfo;
import software.amazon.awssdk.services.glue.model.StorageDescriptor;
import software.amazon.awssdk.services.glue.model.Table;
import software.amazon.awssdk.services.glue.model.TableInput;

/** Converts between Glue's types and ours. Going to Glue's, it patches what was read, so that others' fields survive. */
final class GlueConverter {
    /** Glue's defaults are spelled out, since Trino needs them present. */
    private static final StorageDescriptor NEW_STORAGE = StorageDescriptor.builder()
            .compressed(false)
            .numberOfBuckets(0)
            .bucketColumns(List.of())
            .sortColumns(List.of())
            .storedAsSubDirectories(false)
            .build();

    private static final Table NEW_TABLE =
            Table.builder().tableType("EXTERNAL_TABLE").retention(0).build();

    private static final String VIEW = "VIRTUAL_VIEW";

    private GlueConverter() {}

    static TableDefinition definitionOf(Table table) {
        return new TableDefinition(
                table.name(),
                Optional.ofNullable(table.description()),
                Optional.ofNullable(table.owner()),
                storageOf(table.storageDescriptor()),
                columnsOf(table.partitionKeys()),
                new TreeMap<>(table.parameters()),
                VIEW.equals(table.tableType()) ? Optional.ofNullable(table.viewOriginalText()) : Optional.empty());
    }

    static PartitionDefinition definitionOf(Partition partition) {
        return new PartitionDefinition(
                partition.values(), storageOf(partition.storageDescriptor()), new TreeMap<>(partition.parameters()));
    }

    /** UpdateTable erases what it is not given, so every field of the table that was read goes back. */
    static TableInput input(Optional<Table> read, TableDefinition wanted) {
        Table table = asKindOf(wanted, read.orElse(NEW_TABLE));
        return TableInput.builder()
                .name(wanted.name())
                .description(wanted.description().orElse(null))
                .owner(wanted.owner().orElse(null))
                .lastAccessTime(table.lastAccessTime())
                .lastAnalyzedTime(table.lastAnalyzedTime())
                .retention(table.retention())
                .storageDescriptor(patch(table.storageDescriptor(), wanted.storage()))
                .partitionKeys(patch(table.partitionKeys(), wanted.partitionKeys()))
                .viewOriginalText(table.viewOriginalText())
                .viewExpandedText(table.viewExpandedText())
                .tableType(table.tableType())
                .parameters(wanted.parameters())
                .build();
    }

    private static Table asKindOf(TableDefinition wanted, Table table) {
        if (wanted.view().isPresent()) {
            return table.toBuilder()
                    .tableType(VIEW)
                    .viewOriginalText(wanted.view().get())
                    .viewExpandedText("/* Presto View */")
                    .build();
        }
        return VIEW.equals(table.tableType())
                ? table.toBuilder()
                        .tableType(NEW_TABLE.tableType())
                        .viewOriginalText(null)
                        .viewExpandedText(null)
                        .build()
                : table;
    }

    /** A partition takes from its table what a definition leaves out, such as the bucketing. */
    static PartitionInput input(Table table, PartitionDefinition wanted) {
        return PartitionInput.builder()
                .values(wanted.values())
                .storageDescriptor(patch(table.storageDescriptor(), wanted.storage()))
                .parameters(wanted.parameters().isEmpty() ? null : wanted.parameters())
                .build();
    }

    private static StorageDefinition storageOf(@Nullable StorageDescriptor storage) {
        if (storage == null) {
            return StorageDefinition.NONE;
        }
        SerDeInfo serde = serdeOf(storage);
        return new StorageDefinition(
                requireNonNullElse(storage.location(), ""),
                columnsOf(storage.columns()),
                requireNonNullElse(storage.inputFormat(), ""),
                requireNonNullElse(storage.outputFormat(), ""),
                requireNonNullElse(serde.serializationLibrary(), ""),
                new TreeMap<>(serde.parameters()));
    }

    private static List<ColumnDefinition> columnsOf(List<Column> columns) {
        // Glue goes on listing the columns that an Iceberg table has lost.
        return columns.stream()
                .filter(column -> !"false".equals(column.parameters().get("iceberg.field.current")))
                .map(column -> new ColumnDefinition(
                        column.name(), requireNonNullElse(column.type(), ""), Optional.ofNullable(column.comment())))
                .toList();
    }

    private static StorageDescriptor patch(@Nullable StorageDescriptor read, StorageDefinition wanted) {
        StorageDescriptor storage = requireNonNullElse(read, NEW_STORAGE);
        SerDeInfo serde = serdeOf(storage);
        boolean sameParameters = serde.parameters().equals(wanted.serdeParameters());
        return storage.toBuilder()
                .location(wanted.location())
                .columns(patch(storage.columns(), wanted.columns()))
                .inputFormat(unlessEmpty(wanted.inputFormat()))
                .outputFormat(unlessEmpty(wanted.outputFormat()))
                .serdeInfo(serde.toBuilder()
                        .serializationLibrary(unlessEmpty(wanted.serde()))
                        .parameters(sameParameters ? serde.parameters() : wanted.serdeParameters())
                        .build())
                .build();
    }

    private static List<Column> patch(List<Column> read, List<ColumnDefinition> wanted) {
        Map<String, Column> byName =
                read.stream().collect(toMap(Column::name, column -> column, (first, again) -> first));
        return wanted.stream()
                .map(column -> Optional.ofNullable(byName.get(column.name()))
                        .map(Column::toBuilder)
                        .orElseGet(Column::builder)
                        .name(column.name())
                        .type(unlessEmpty(column.type()))
                        .comment(column.comment().orElse(null))
                        .build())
                .toList();
    }

    private static SerDeInfo serdeOf(StorageDescriptor storage) {
        return requireNonNullElse(storage.serdeInfo(), SerDeInfo.builder().build());
    }

    private static @Nullable String unlessEmpty(String text) {
        return text.isEmpty() ? null : text;
    }
}
