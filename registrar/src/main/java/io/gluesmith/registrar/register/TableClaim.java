package io.gluesmith.registrar.register;

import io.gluesmith.core.model.table.TableDefinition;
import io.gluesmith.registrar.catalog.CatalogTable;
import io.gluesmith.registrar.catalog.DesiredPartition;
import io.gluesmith.registrar.rules.S3Key;
import java.util.List;
import java.util.Optional;

/** A table's claim to an object. Which partition that means depends on how the table is defined. */
sealed interface TableClaim permits RuleClaim, SyncedClaim {

    S3Key object();

    CatalogTable table();

    /** The values, as far as they are known without the table's definition. */
    List<String> values();

    /** Empty when the table has no partition for the object. */
    Optional<DesiredPartition> placeIn(TableDefinition definition);

    /** Why it is a failure that the object has no place; empty where that is as it should be. */
    Optional<String> objection(Optional<TableDefinition> definition);

    default RegistrationFailure failure(String reason, boolean mayPass) {
        return new RegistrationFailure(object(), Optional.of(table().label()), values(), reason, mayPass);
    }
}
