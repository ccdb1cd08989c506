package io.gluesmith.core.model.schema;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The columns of a file, or of a run of files.
 *
 * @param caveats by column name, a warning for each column that no Hive type reads right
 * @param unusualOrderValues present where the times or sequence numbers are not in DMS's usual form
 */
public record FileSchema(
        List<Column> columns,
        Map<String, String> caveats,
        @JsonInclude(JsonInclude.Include.NON_ABSENT) Optional<Boolean> unusualOrderValues) {
    public FileSchema(List<Column> columns, Map<String, String> caveats) {
        this(columns, caveats, Optional.empty());
    }

    public FileSchema withUnusualOrderValues() {
        return new FileSchema(columns, caveats, Optional.of(true));
    }

    public static FileSchema of(List<Column> columns) {
        return new FileSchema(columns, Map.of());
    }
}
