package io.gluesmith.core.model.schema;

import java.util.List;
import java.util.Optional;

/**
 * A schema that some of a table's files have.
 *
 * @param firstFile the first file found to have it; a crawler does not say
 */
public record SchemaVersion(Optional<String> firstFile, FileSchema schema) {
    public List<String> names() {
        return Column.names(schema.columns());
    }
}
