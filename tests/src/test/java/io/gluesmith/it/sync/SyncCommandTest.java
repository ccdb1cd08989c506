package io.gluesmith.it.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.config.Engine;
import io.gluesmith.core.model.report.Outcome;
import io.gluesmith.core.model.report.Report;
import io.gluesmith.core.model.report.TableOutcome;
import io.gluesmith.it.memory.InMemoryLake;
import io.gluesmith.it.support.Lake;
import io.gluesmith.it.support.Programs;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The sync command as a person or a script meets it. */
class SyncCommandTest extends SyncCommandFixture<InMemoryLake> {

    SyncCommandTest() {
        super(new InMemoryLake());
    }

    @Test
    void aPlanReadsLikeADiff() {
        lake.parquet("s/t/" + lake.change(2) + ".parquet", "SELECT 1 AS id");
        lake.sync(Engine.DIRECT);
        lake.parquet("s/t/" + lake.change(1) + ".parquet", "SELECT 1::BIGINT AS id, 'x' AS tier");
        lake.parquet("s/t/LOAD00000001.parquet", "SELECT 1 AS id");

        Programs.Result result = lake.run("sync", "--schema", "S", "--dry-run");

        assertThat(result.out().lines().map(String::strip))
                .containsSubsequence(
                        "Planned s in ap-south-1 (dry run, nothing was written): 1 table to update, 1 file to move, 1 warning.",
                        "~ id int -> bigint (from " + lake.change(1) + ".parquet)",
                        "+ tier string (from " + lake.change(1) + ".parquet)",
                        "~ range %s,NOW+1DAY -> %s,NOW+1DAY".formatted(lake.folder(2), lake.folder(3)),
                        "> LOAD00000001.parquet -> " + lake.folder(3) + "/LOAD00000001.parquet");
        assertThat(result.err()).isEmpty();
    }

    @Test
    void aTypeConflictExitsWithThreeAndSaysWhereItBegins() {
        for (int daysAgo = 6; daysAgo > 0; daysAgo--) {
            lake.parquet("s/t/" + lake.change(daysAgo) + ".parquet", daysAgo > 3 ? "SELECT 1 AS v" : "SELECT 'x' AS v");
        }

        Programs.Result result = lake.run("sync", "--schema", "s");

        assertThat(result.exitCode()).isEqualTo(3);
        assertThat(result.out())
                .contains("published as string (from %s.parquet), but files hold int (from %s.parquet)"
                        .formatted(lake.change(3), lake.change(6)));
    }

    @Test
    void aBadFileIsAConflictOfItsTableAloneThatGivesItsKey() {
        byte[] sound = InMemoryLake.DUCK_DB.parquet("SELECT 1 AS id");
        byte[] encrypted = sound.clone();
        encrypted[sound.length - 1] = 'E';
        Map<String, byte[]> bad = Map.of(
                "empty",
                new byte[0],
                "cut",
                Arrays.copyOf(sound, sound.length - 9),
                "encryption",
                encrypted,
                "not",
                "id,name\n1,a row of text\n".getBytes(UTF_8));
        bad.forEach((table, content) -> {
            lake.writer.put("s/" + table + "/LOAD00000001.parquet", sound, lake.noon(3));
            lake.writer.put("s/" + table + "/" + lake.change(1) + ".parquet", content, lake.noon(1));
        });
        lake.writer.put("s/good/LOAD00000001.parquet", sound, lake.noon(3));

        Report report = lake.sync(Engine.DIRECT);

        assertThat(report.outcome()).isEqualTo(Outcome.CONFLICT);
        assertThat(Lake.table(report, "s_good").status()).isEqualTo(TableOutcome.CREATED);
        assertThat(bad.keySet()).allSatisfy(table -> {
            assertThat(Lake.table(report, "s_" + table).conflicts())
                    .singleElement()
                    .asString()
                    .matches("Cannot read s3://.*/s/%s/%s.parquet because .*%1$s.*".formatted(table, lake.change(1)));
            assertThat(lake.published("s_" + table)).isPresent();
        });
    }

    @Test
    void aLongFooterTakesASecondRead() {
        String columns = IntStream.range(0, 900)
                .mapToObj(i -> "1 AS a_column_with_a_long_name_" + i)
                .collect(joining(", "));
        lake.parquet("s/t/LOAD00000001.parquet", "SELECT " + columns);

        List<String> traffic = lake.operationsDuring(() -> assertThat(
                        lake.sync(Engine.DIRECT, "--scan=quick").tables().get(0).columnChanges())
                .hasSize(900));

        assertThat(traffic).filteredOn("GetObject"::equals).hasSize(2);
    }

    @Test
    void everySchemaIsCheckedBeforeAnyIsSynced() {
        lake.parquet("sales/t/LOAD00000001.parquet", "SELECT 1 AS id");

        Programs.Result result = lake.run("sync", "--schema", "sales", "--schema", "sale", "--json");

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.err())
                .isEqualTo("gluesmith: There is no schema \"sale\". Did you mean sales? The choices are: sales.\n");
        assertThat(result.json().path("tables").isArray()).isTrue();
        assertThat(lake.published("sales_t")).isEmpty();
    }

    @Test
    void theCrawlerEngineAsksForItsRole() {
        lake.parquet("s/t/LOAD00000001.parquet", "SELECT 1 AS id");

        assertOneLine(lake.run("sync", "--schema", "s", "--engine", "crawler"), 2, "The crawler engine needs a role");
    }
}
