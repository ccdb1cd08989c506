package io.gluesmith.it.current;

import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.config.Engine;
import io.gluesmith.it.memory.InMemoryLake;
import io.gluesmith.it.support.Programs;
import java.util.List;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.glue.model.Column;

/** Before images under other names than DMS's usual ones. ViewsIT runs the SQL that they lead to. */
class BeforeImagesTest {
    private final InMemoryLake lake = new InMemoryLake();

    BeforeImagesTest() {
        lake.parquet(
                "s/t/" + lake.change(1) + ".parquet",
                "SELECT 'U' AS \"Op\", 2 AS id, 'x' AS ssn, 1 AS \"Old_id_1\", 'y' AS \"Old_ssn_1\"");
    }

    @Test
    void theyAreNoColumnsOfTheSourceAndAreExcludedWithTheirColumnsAlsoByASyncWithoutTheConfiguration() {
        lake.configure("primaryKey: id\nbeforeImage: Old_*_1\nexcludeColumns: ssn");

        assertThat(lake.sync(Engine.DIRECT).tables().get(0).changes()).noneMatch(change -> change.contains("old key"));
        assertThat(columnsOf("s_t")).containsExactly("op", "id", "old_id_1");

        Programs.Result bare = lake.gluesmith(
                "sync", "--lake", "s3://" + lake.name + "/", "--database", lake.name, "--schema", "s", "--json");

        assertThat(bare.json().at("/tables/0/status").asText()).isEqualTo("unchanged");
        assertThat(columnsOf("s_t_current")).containsExactly("id");
    }

    @Test
    void aValueWithoutExactlyOneStarAndSomethingElseIsRefused() {
        assertThat(List.of("old_", "*", "a*b*")).allSatisfy(value -> {
            lake.configure("beforeImage: '" + value + "'");
            Programs.Result refused = lake.run("sync");
            assertThat(refused.exitCode()).isEqualTo(2);
            assertThat(refused.out() + refused.err()).contains("such as BI_* or *_old");
        });
    }

    private List<String> columnsOf(String table) {
        return lake.published(table).orElseThrow().storageDescriptor().columns().stream()
                .map(Column::name)
                .toList();
    }
}
