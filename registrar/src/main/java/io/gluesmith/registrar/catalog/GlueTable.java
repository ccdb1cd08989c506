package io.gluesmith.registrar.catalog;

import io.gluesmith.core.aws.client.AwsException;
import io.gluesmith.core.aws.glue.GlueDatabase;
import java.util.Optional;
import software.amazon.awssdk.services.glue.GlueClient;

/** A table in Glue. The client stands for the account and the region. */
public record GlueTable(GlueClient glue, String database, String name) implements CatalogTable {
    @Override
    public String label() {
        return database + "." + name;
    }

    @Override
    public Optional<Found> find() {
        GlueDatabase catalog = new GlueDatabase(glue, database);
        try {
            return catalog.table(name).map(stored -> new GluePartitions(stored, catalog.partitions(name)));
        } catch (AwsException e) {
            throw new CatalogException(AddPartitionResult.Problem.of(e));
        }
    }
}
