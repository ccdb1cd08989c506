package io.gluesmith.core.model.schema;

import java.util.Optional;

/**
 * A column that was added, or retyped from {@code previousType}.
 *
 * @param firstFile the first file that calls for the change, where files were read
 */
public record ColumnChange(String column, Optional<String> previousType, String type, Optional<String> firstFile) {
    /** A big schema's report repeats the same names, types and files for hundreds of thousands of columns. */
    public ColumnChange {
        column = column.intern();
        type = type.intern();
        firstFile = firstFile.map(String::intern);
    }
}
