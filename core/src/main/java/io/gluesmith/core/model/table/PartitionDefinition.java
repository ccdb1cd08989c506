package io.gluesmith.core.model.table;

import io.gluesmith.core.model.lake.S3Folder;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A registered partition. */
public record PartitionDefinition(List<String> values, StorageDefinition storage, Map<String, String> parameters) {
    /** A partition that is read as its table is. */
    public static PartitionDefinition of(TableDefinition table, List<String> values, S3Folder location) {
        return new PartitionDefinition(values, table.storage().at(location.uri()), Map.of());
    }

    public Optional<S3Folder> location() {
        return storage.folder();
    }
}
