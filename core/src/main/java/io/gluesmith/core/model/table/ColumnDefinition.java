package io.gluesmith.core.model.table;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.gluesmith.core.model.schema.Column;
import io.gluesmith.core.model.schema.HiveType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A column or partition key as the catalog has it, in its own spelling. */
@JsonInclude(JsonInclude.Include.NON_ABSENT)
public record ColumnDefinition(String name, String type, Optional<String> comment) {
    /** The journal of a big schema repeats the same names and types in each definition. */
    public ColumnDefinition {
        name = name.intern();
        type = type.intern();
    }

    public Column column() {
        return new Column(name, new HiveType(type));
    }

    /** The wanted columns, each with the comment and the spelling that it had. */
    public static List<ColumnDefinition> of(List<Column> wanted, List<ColumnDefinition> before) {
        Map<String, ColumnDefinition> byName = before.stream()
                .collect(toMap(
                        column -> column.name().toLowerCase(Locale.ROOT), column -> column, (first, again) -> first));
        return wanted.stream()
                .map(column -> byName.getOrDefault(
                                column.name(), new ColumnDefinition(column.name(), "", Optional.empty()))
                        .withType(column.type()))
                .toList();
    }

    private ColumnDefinition withType(HiveType wanted) {
        return new HiveType(type).equals(wanted) ? this : new ColumnDefinition(name, wanted.text(), comment);
    }
}
