package io.gluesmith.core.engine.plan.table;

import io.gluesmith.core.model.schema.Column;
import io.gluesmith.core.model.text.Sql;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How a query reads a folder's change log straight from the table over its files, where it can also ask for {@code $path}.
 *
 * @param from that table, quoted
 * @param fields the log's columns, without the partition keys
 * @param filter what a row must fulfil
 */
public record ChangeLogSource(String from, List<Field> fields, List<Field> partitionKeys, Optional<String> filter) {

    public record Field(Column column, String expression) {

        static Field plain(Column column) {
            return new Field(column, Sql.identifier(column.name()));
        }

        public String name() {
            return column.name();
        }

        public String selected() {
            return expression + " AS " + Sql.identifier(name());
        }
    }

    public Optional<Field> field(String name) {
        return Stream.concat(fields.stream(), partitionKeys.stream())
                .filter(field -> field.name().equals(name))
                .findFirst();
    }
}
