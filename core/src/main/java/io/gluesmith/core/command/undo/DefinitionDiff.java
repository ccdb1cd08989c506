package io.gluesmith.core.command.undo;

import static java.util.stream.Collectors.toMap;

import io.gluesmith.core.model.schema.Column;
import io.gluesmith.core.model.schema.HiveType;
import io.gluesmith.core.model.table.DerivedTable;
import io.gluesmith.core.model.table.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Says how one definition differs from another, for an undo, which has no files to explain its changes by. */
final class DefinitionDiff {
    private DefinitionDiff() {}

    static List<String> describe(Optional<TableDefinition> from, Optional<TableDefinition> to) {
        TableDefinition either = to.or(() -> from).orElseThrow();
        if (DerivedTable.isAny(either)) {
            String verb = from.isEmpty() ? "created " : "restored ";
            return List.of((to.isEmpty() ? "dropped " : verb) + either.name());
        }
        if (from.isEmpty() || to.isEmpty()) {
            return List.of(to.isEmpty() ? "dropped the table" : "created the table");
        }
        List<String> phrases = new ArrayList<>(List.of("restored the table's earlier definition"));
        Map<String, HiveType> kept =
                to.get().columns().stream().collect(toMap(Column::name, Column::type, (first, again) -> first));
        for (Column column : from.get().columns()) {
            HiveType type = kept.get(column.name());
            if (type == null) {
                phrases.add("removed column " + column.name());
            } else if (!type.equals(column.type())) {
                phrases.add(column.name() + " " + column.type() + " -> " + type);
            }
        }
        if (to.get().view().isEmpty() && !from.get().keyNames().equals(to.get().keyNames())) {
            phrases.add(
                    to.get().partitionKeys().isEmpty()
                            ? "unpartitioned"
                            : "partitioned by " + String.join(", ", to.get().keyNames()));
        }
        return phrases;
    }
}
