package io.gluesmith.it.undo;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.gluesmith.core.config.Engine;
import io.gluesmith.core.model.report.Report;
import io.gluesmith.it.memory.InMemoryLake;
import io.gluesmith.it.support.LakeState;
import io.gluesmith.it.support.Seeds;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Lakes that grow at random between syncs. */
class GeneratedLakesTest {
    private static final List<String> LAYOUTS =
            List.of("yyyy/MM/dd", "yyyy/MM/dd/HH", "dd_MM_yyyy", "yyyyMM", "'dt='yyyy-MM-dd", "'region=r'dd", "");
    private static final int TABLES = 4;
    private static final int SYNCS = 3;

    private final InMemoryLake lake = new InMemoryLake();
    private int files;

    static IntStream seeds() {
        return new Seeds(0, 3, 100).forLakesOf(1);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aDryRunForeseesTheRealRunAndUndoRestoresEveryKeyAndDefinition(int seed) {
        Random random = new Random(seed * 7919L);
        lake.configure("registerPartitions: " + random.nextBoolean());
        List<String> layouts =
                random.ints(TABLES, 0, LAYOUTS.size()).mapToObj(LAYOUTS::get).toList();
        for (int sync = 0; sync < SYNCS; sync++) {
            IntStream.range(0, TABLES).forEach(table -> grow("s/t" + table + "/", layouts.get(table), random));
            LakeState before = LakeState.of(lake);

            Report planned = lake.sync(Engine.DIRECT, "--dry-run");
            Report done = lake.sync(Engine.DIRECT);
            assertThat(done.tables()).isEqualTo(planned.tables());
            LakeState after = LakeState.of(lake);
            assertThat(done.run().isPresent()).isEqualTo(!after.equals(before));

            done.run().ifPresent(run -> {
                JsonNode plannedUndo =
                        lake.run("undo", "--schema", "s", "--json", "--dry-run").json();
                JsonNode undo = lake.run("undo", "--schema", "s", "--json").json();
                assertThat(undo.path("outcome").asText()).as("%s", undo).isEqualTo("ok");
                assertThat(undo.path("tables")).isEqualTo(plannedUndo.path("tables"));
                assertThat(LakeState.of(lake)).isEqualTo(before);
                lake.sync(Engine.DIRECT);
                assertThat(LakeState.of(lake)).as("after syncing again").isEqualTo(after);
            });
        }
    }

    /** Adds loads, reloads, segments, and changes in folders and in the root, with columns that come and go. */
    private void grow(String table, String layout, Random random) {
        for (int count = 1 + random.nextInt(3); count > 0; count--) {
            Instant time = lake.noon(1 + random.nextInt(4)).plusSeconds(++files);
            DateTimeFormatter stamp =
                    DateTimeFormatter.ofPattern("yyyyMMdd-HHmmssSSS").withZone(ZoneOffset.UTC);
            String folder = layout.isEmpty()
                    ? ""
                    : DateTimeFormatter.ofPattern(layout)
                                    .withZone(ZoneOffset.UTC)
                                    .format(time) + "/";
            String load = "LOAD0000000" + (1 + random.nextInt(2));
            List<String> paths = List.of(
                    load,
                    load,
                    "east/" + load,
                    stamp.format(time),
                    folder + stamp.format(time),
                    folder + stamp.format(time));
            String path = paths.get(random.nextInt(paths.size()));
            lake.writer.putParquet(
                    table + path + ".parquet",
                    "SELECT " + files + " AS id" + (path.contains("LOAD") ? "" : ", 1 AS c" + random.nextInt(3)),
                    time);
        }
    }
}
