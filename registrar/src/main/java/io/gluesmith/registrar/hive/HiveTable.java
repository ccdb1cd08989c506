package io.gluesmith.registrar.hive;

import static java.util.function.Predicate.not;

import io.gluesmith.core.model.table.StorageDefinition;
import io.gluesmith.core.model.table.TableDefinition;
import io.gluesmith.registrar.catalog.CatalogException;
import io.gluesmith.registrar.catalog.CatalogTable;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A table on a HiveServer2. */
public record HiveTable(HiveServer server, String database, String name) implements CatalogTable {
    @Override
    public String label() {
        return database + "." + name;
    }

    @Override
    public boolean mayAppear() {
        return true;
    }

    /** DESCRIBE lists the columns, and then the partition keys again under a heading. */
    @Override
    public Optional<Found> find() {
        String quoted = HiveQl.identifier(database) + "." + HiveQl.identifier(name);
        try {
            List<String> keys = server.execute("DESCRIBE " + quoted).stream()
                    .map(row -> row.get(0).strip())
                    .dropWhile(not("# Partition Information"::equals))
                    .filter(key -> !key.isEmpty() && !key.startsWith("#"))
                    .toList();
            TableDefinition definition = new TableDefinition(
                    name,
                    Optional.empty(),
                    Optional.empty(),
                    StorageDefinition.NONE,
                    List.of(),
                    Map.of(),
                    Optional.empty());
            return Optional.of(new HivePartitions(server, quoted, definition.withKeys(keys)));
        } catch (StatementException e) {
            if (e.isOfMissingTable()) {
                return Optional.empty();
            }
            throw new CatalogException(e.problem());
        }
    }
}
