package io.gluesmith.registrar.hive;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import io.gluesmith.core.aws.client.Parallel;
import io.gluesmith.core.model.table.TableDefinition;
import io.gluesmith.registrar.catalog.AddPartitionResult;
import io.gluesmith.registrar.catalog.CatalogException;
import io.gluesmith.registrar.catalog.CatalogTable;
import io.gluesmith.registrar.catalog.DesiredPartition;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Adds partitions to one of Hive's tables. It does not say IF NOT EXISTS, which would pass over a partition that points
 * elsewhere. So a statement that succeeds has created them all, and only one that fails needs looking into.
 */
record HivePartitions(HiveServer server, String table, TableDefinition definition) implements CatalogTable.Found {
    private static final int PER_STATEMENT = 100;

    @Override
    public Map<DesiredPartition, AddPartitionResult> add(Collection<DesiredPartition> placements) {
        Map<DesiredPartition, AddPartitionResult> results = new HashMap<>();
        try {
            Parallel.chunks(List.copyOf(placements), PER_STATEMENT).forEach(chunk -> send(chunk, results));
        } catch (CatalogException e) {
            placements.forEach(placement -> results.putIfAbsent(placement, e.problem()));
        }
        return results;
    }

    /** One partition fails its whole statement, which is then sent again without those that exist, or in halves. */
    private void send(List<DesiredPartition> placements, Map<DesiredPartition, AddPartitionResult> results) {
        if (placements.isEmpty()) {
            return;
        }
        try {
            server.execute(placements.stream()
                    .map(placement -> spec(placement) + " LOCATION "
                            + HiveQl.literal(placement.location().uri()))
                    .collect(joining(" ", "ALTER TABLE " + table + " ADD ", "")));
            placements.forEach(placement -> results.put(placement, AddPartitionResult.Done.CREATED));
        } catch (StatementException e) {
            if (e.isOfExistingPartition()) {
                placements.forEach(placement -> existing(placement).ifPresent(found -> results.put(placement, found)));
            }
            List<DesiredPartition> rest =
                    placements.stream().filter(not(results::containsKey)).toList();
            if (rest.size() < placements.size()) {
                send(rest, results);
            } else if (rest.size() == 1 || e.isOfMissingTable()) {
                rest.forEach(placement -> results.put(placement, e.problem()));
            } else {
                if (!e.isRefusal()) {
                    requireMetastore();
                }
                send(rest.subList(0, rest.size() / 2), results);
                send(rest.subList(rest.size() / 2, rest.size()), results);
            }
        }
    }

    /** In an outage every half would fail too, and slowly. */
    private void requireMetastore() {
        try {
            server.execute("DESCRIBE " + table);
        } catch (StatementException e) {
            throw new CatalogException(e.problem());
        }
    }

    private Optional<AddPartitionResult> existing(DesiredPartition placement) {
        try {
            return server.execute("DESCRIBE FORMATTED " + table + " " + spec(placement)).stream()
                    .filter(row -> row.get(0).strip().equals("Location:"))
                    .findFirst()
                    .map(row ->
                            AddPartitionResult.ofExisting(placement, row.get(1).stripTrailing()));
        } catch (StatementException e) {
            return e.isOfMissingPartition() ? Optional.empty() : Optional.of(e.problem());
        }
    }

    private String spec(DesiredPartition placement) {
        return HiveQl.partition(definition.keyNames(), placement.values());
    }
}
