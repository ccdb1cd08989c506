package io.gluesmith.it.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.gluesmith.core.aws.glue.GlueDatabase;
import io.gluesmith.core.aws.glue.StoredTable;
import io.gluesmith.core.aws.glue.TablePartitions;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.table.PartitionDefinition;
import io.gluesmith.core.model.table.TableDefinition;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.glue.GlueClient;

/** What Gluesmith relies on in Glue's catalog, shown through its own adapters. The sandbox and {@link InMemoryGlue} both keep it. */
abstract class GlueContract {
    private static final S3Folder FOLDER = S3Folder.of("s3://lake/s/t/");

    private final GlueDatabase catalog;

    /** The database does not exist. */
    GlueContract(GlueClient glue, String database) {
        catalog = new GlueDatabase(glue, database);
    }

    @Test
    void aDatabaseThatDoesNotExistHasNoTablesAndTakesNone() {
        assertThat(catalog.exists()).isFalse();
        assertThat(catalog.tables()).isEmpty();
        assertThat(catalog.table("t")).isEmpty();
        assertThat(catalog.commit(Optional.empty(), TableDefinition.blank("t", FOLDER)))
                .isFalse();
    }

    @Test
    void aTableIsCreatedOnceAndUpdatedOnlyFromItsNewestVersion() {
        StoredTable first = create("t");
        TableDefinition moved = TableDefinition.blank("t", FOLDER.child("elsewhere"));

        assertThat(catalog.commit(Optional.empty(), moved)).isFalse();
        assertThat(catalog.commit(Optional.of(first), moved)).isTrue();
        assertThat(catalog.commit(Optional.of(first), first.definition())).isFalse();
        assertThat(catalog.table("t").orElseThrow().definition()).isEqualTo(moved);
    }

    @Test
    void anExpressionMatchesWholeNames() {
        Stream.of("a", "ab", "b", "ba").forEach(this::create);

        assertThat(catalog.tablesMatching(List.of("a", "b.*")).map(StoredTable::name))
                .containsExactly("a", "b", "ba");
    }

    @Test
    void eachPartitionOfABatchSucceedsOrFailsByItself() {
        StoredTable table = create("t");
        TablePartitions partitions = catalog.partitions("t");
        partitions.create(table, List.of(partition(table, "1", "one")));

        assertThat(partitions.tryCreate(table, List.of(partition(table, "1", "again"), partition(table, "2", "two"))))
                .extracting(TablePartitions.Rejection::values, TablePartitions.Rejection::code)
                .containsExactly(tuple(List.of("1"), "AlreadyExistsException"));
        assertThat(partitions.update(table, List.of(partition(table, "2", "changed"), partition(table, "3", "three"))))
                .extracting(TablePartitions.Rejection::values, TablePartitions.Rejection::code)
                .containsExactly(tuple(List.of("3"), "EntityNotFoundException"));
        assertThat(partitions.delete(List.of(List.of("1"), List.of("4")))).isEmpty();
        assertThat(partitions.all()).containsExactly(partition(table, "2", "changed"));
    }

    @Test
    void aTableThatIsDroppedTakesItsPartitionsWithIt() {
        StoredTable table = create("t");
        catalog.partitions("t").create(table, List.of(partition(table, "1", "one")));

        catalog.drop("t");
        catalog.drop("t");
        create("t");

        assertThat(catalog.partitions("t").all()).isEmpty();
    }

    private StoredTable create(String name) {
        catalog.createIfAbsent("For a test");
        catalog.commit(Optional.empty(), TableDefinition.blank(name, FOLDER));
        return catalog.table(name).orElseThrow();
    }

    private static PartitionDefinition partition(StoredTable table, String value, String folder) {
        return new PartitionDefinition(
                List.of(value),
                table.definition().storage().at(FOLDER.child(folder).uri()),
                Map.of());
    }
}
