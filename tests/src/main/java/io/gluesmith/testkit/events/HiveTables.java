package io.gluesmith.testkit.events;

import io.gluesmith.core.aws.glue.GlueDatabase;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.table.ColumnDefinition;
import io.gluesmith.core.model.table.StorageDefinition;
import io.gluesmith.core.model.table.TableDefinition;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.services.glue.GlueClient;

/** Tables such as a team makes for itself, with no projection and no mark of Gluesmith's. */
public final class HiveTables {

    private HiveTables() {}

    /** A table of text files with one column, {@code line}, and string partition keys. */
    public static void create(GlueClient glue, String database, String name, S3Folder location, String... keys) {
        GlueDatabase catalog = new GlueDatabase(glue, database);
        catalog.createIfAbsent("Made by the sandbox.");
        StorageDefinition text = new StorageDefinition(
                location.uri(),
                List.of(new ColumnDefinition("line", "string", Optional.empty())),
                "org.apache.hadoop.mapred.TextInputFormat",
                "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat",
                "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe",
                Map.of());
        catalog.commit(
                Optional.empty(),
                TableDefinition.blank(name, location).withKeys(List.of(keys)).withStorage(text));
    }
}
