package io.gluesmith.it.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.config.Engine;
import io.gluesmith.core.model.finding.FindingKind;
import io.gluesmith.core.model.table.Projection;
import io.gluesmith.it.memory.InMemoryLake;
import io.gluesmith.it.support.GlueTables;
import io.gluesmith.it.support.Programs;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import software.amazon.awssdk.services.glue.model.Table;

/** Brings a finding about, pastes the command that is printed for it into a shell, and finds the table right. */
class CuresTest {
    /** A shell that is not protected from this name runs a command. */
    private static final String TABLE = "s/it's $(echo x)/";

    private final InMemoryLake lake = new InMemoryLake();

    CuresTest() {
        lake.writer.putParquet(TABLE + "LOAD00000001.parquet", "SELECT 1 AS id", lake.noon(9));
        lake.parquet(TABLE + lake.change(8) + ".parquet", "SELECT 2 AS id");
        lake.sync(Engine.DIRECT);
    }

    static Stream<Arguments> troubles() {
        return Stream.of(
                trouble(FindingKind.NO_TABLE, lake -> lake.parquet("s/new/LOAD00000001.parquet", "SELECT 1 AS id")),
                trouble(
                        FindingKind.MISSING_TEMPLATE,
                        lake -> edit(lake, parameters -> parameters.remove(Projection.TEMPLATE))),
                trouble(
                        FindingKind.LOAD_IN_ROOT,
                        lake -> lake.writer.putParquet(TABLE + "LOAD00000002.parquet", "SELECT 3 AS id", lake.noon(9))),
                trouble(
                        FindingKind.OUTSIDE_RANGE,
                        lake -> lake.parquet(TABLE + lake.change(20) + ".parquet", "SELECT 3 AS id")),
                trouble(
                        FindingKind.OUTSIDE_LAYOUT,
                        lake -> edit(
                                lake,
                                parameters -> parameters.put(
                                        Projection.TEMPLATE,
                                        "s3://" + lake.name + "/" + TABLE + "day=${partition_date}/"))),
                trouble(
                        FindingKind.OUTSIDE_TEMPLATE,
                        lake -> lake.parquet(
                                TABLE + lake.folder(9).replace("/", "") + "-000000000.parquet", "SELECT 3 AS id")),
                trouble(
                        FindingKind.UNREGISTERED_PARTITION,
                        lake -> edit(lake, parameters -> parameters.remove("projection.enabled"))),
                trouble(
                        FindingKind.BROKEN_PROJECTION,
                        lake -> edit(lake, parameters -> parameters.put("projection.partition_date.range", "soon"))),
                trouble(
                        FindingKind.MISSING_COLUMN,
                        lake -> lake.parquet(TABLE + lake.change(1) + ".parquet", "SELECT 3 AS id, 'gold' AS tier")),
                trouble(
                        FindingKind.UNREADABLE_TYPE,
                        lake -> lake.parquet(TABLE + lake.change(1) + ".parquet", "SELECT 3::BIGINT AS id")),
                trouble(FindingKind.MISREAD_CSV, lake -> {
                    lake.text("s/c/" + lake.change(2) + ".csv", "Op,id,name\nI,1,a\n");
                    lake.sync(Engine.DIRECT);
                    lake.text("s/c/" + lake.change(1) + ".csv", "Op,id,name\nI,2,b\n\nI,3,c\n");
                }),
                trouble(
                        FindingKind.FILE_COPIES,
                        lake -> lake.s3.copyObject(copy -> copy.sourceBucket(lake.name)
                                .sourceKey(TABLE + lake.folder(9) + "/LOAD00000001.parquet")
                                .destinationBucket(lake.name)
                                .destinationKey(TABLE + lake.folder(8) + "/LOAD00000001.parquet"))),
                trouble(FindingKind.REPEATED_LOAD, CuresTest::reload));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("troubles")
    void theCommandThatAnAuditPrintsPutsTheTableRight(FindingKind kind, Consumer<InMemoryLake> trouble)
            throws IOException {
        trouble.accept(lake);
        assertThat(audit("--json").json().findValuesAsText("kind")).containsOnly(kind.label());

        paste(audit());

        assertThat(audit().exitCode()).as(audit().out()).isZero();
    }

    @Test
    void aCommandNamesTheConfigurationAndTheStateThatTheRunWasGiven() throws IOException {
        lake.configure("");
        String[] sync = {"--schema", "s", "--engine", "direct", "--state", "s3://" + lake.name + "/_elsewhere/"};
        reload(lake);

        paste(lake.run("sync", sync));

        assertThat(lake.run("sync", sync).exitCode()).isZero();
        assertThat(lake.run("history", "--schema", "s", sync[4], sync[5]).out()).contains("  retire  ok");
    }

    private Programs.Result audit(String... more) {
        return lake.run(
                "audit",
                Stream.concat(Stream.of("--schema", "s"), Stream.of(more)).toArray(String[]::new));
    }

    /** Has bash split the first command that was printed, and runs Gluesmith with the words. */
    private void paste(Programs.Result printed) throws IOException {
        String line = printed.out()
                .lines()
                .filter(text -> text.strip().startsWith("gluesmith "))
                .findFirst()
                .orElseThrow(() -> new AssertionError(printed));
        Process bash = new ProcessBuilder("bash", "-c", "gluesmith() { printf '%s\\0' \"$@\"; }\n" + line).start();
        Programs.Result result = lake.gluesmith(new String(bash.getInputStream().readAllBytes(), UTF_8).split("\0"));
        assertThat(result.exitCode()).as("%s", result).isZero();
    }

    private static void reload(InMemoryLake lake) {
        lake.writer.putParquet(TABLE + "LOAD00000001.parquet", "SELECT 4 AS id", lake.noon(2));
        lake.sync(Engine.DIRECT);
    }

    private static void edit(InMemoryLake lake, Consumer<Map<String, String>> change) {
        Table table = GlueTables.startingWith(lake.glue, lake.name, "s_it")
                .findFirst()
                .orElseThrow();
        Map<String, String> parameters = new HashMap<>(table.parameters());
        change.accept(parameters);
        lake.glue.updateTable(update -> update.databaseName(lake.name)
                .tableInput(GlueTables.inputOf(table).toBuilder()
                        .parameters(parameters)
                        .build()));
    }

    private static Arguments trouble(FindingKind kind, Consumer<InMemoryLake> cause) {
        return Arguments.of(kind, cause);
    }
}
