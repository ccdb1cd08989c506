package io.gluesmith.core.model.table;

import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.schema.Column;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Where the files of a table or partition are, and how an engine reads them. What is not set is empty. */
public record StorageDefinition(
        String location,
        List<ColumnDefinition> columns,
        String inputFormat,
        String outputFormat,
        String serde,
        Map<String, String> serdeParameters) {

    public static final StorageDefinition NONE = new StorageDefinition("", List.of(), "", "", "", Map.of());

    /** Empty for a view, or for files that are not in S3. */
    public Optional<S3Folder> folder() {
        return S3Folder.parse(location);
    }

    public StorageDefinition at(String address) {
        return new StorageDefinition(address, columns, inputFormat, outputFormat, serde, serdeParameters);
    }

    /** Each column keeps the comment and the spelling that it had. */
    public StorageDefinition withColumns(List<Column> wanted) {
        return new StorageDefinition(
                location, ColumnDefinition.of(wanted, columns), inputFormat, outputFormat, serde, serdeParameters);
    }

    /** Whether an engine gets the same rows from a file through either. */
    public boolean readsLike(StorageDefinition other) {
        return typedColumns().equals(other.typedColumns())
                && serde.equals(other.serde)
                && serdeParameters.equals(other.serdeParameters);
    }

    public List<Column> typedColumns() {
        return columns.stream().map(ColumnDefinition::column).toList();
    }
}
