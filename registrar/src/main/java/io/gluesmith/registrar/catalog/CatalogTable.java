package io.gluesmith.registrar.catalog;

import io.gluesmith.core.model.table.TableDefinition;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;

/** The name of a table in some catalog. Equal ones are the same table. */
public interface CatalogTable {
    /** As {@code database.table}. */
    String label();

    /**
     * Empty when there is no such table.
     *
     * @throws CatalogException when the catalog does not say
     */
    Optional<Found> find();

    /** Whether a table that is missing may be on its way, as on a cluster that has just been replaced. */
    default boolean mayAppear() {
        return false;
    }

    /** The table as it was found. */
    interface Found {
        /** It has at least the partition keys. */
        TableDefinition definition();

        /** Tells what became of each. One that is refused does not hold up the others, and none changes a partition that exists. */
        Map<DesiredPartition, AddPartitionResult> add(Collection<DesiredPartition> placements);
    }
}
