package io.gluesmith.it.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.bench.Traffic;
import io.gluesmith.core.config.Engine;
import io.gluesmith.core.model.report.Outcome;
import io.gluesmith.core.model.report.Report;
import io.gluesmith.core.model.report.TableOutcome;
import io.gluesmith.it.support.GlueTables;
import io.gluesmith.it.support.Programs;
import io.gluesmith.it.support.SharedAws;
import io.gluesmith.it.support.TestLake;
import io.gluesmith.sandbox.aws.LocalAws;
import io.gluesmith.sandbox.functions.ThreadEnvironment;
import io.gluesmith.sandbox.gateway.AwsError;
import io.gluesmith.sandbox.lake.SampleLake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The sync command as a person or a script meets it. */
@ExtendWith(SharedAws.class)
class SyncCommandIT {
    private final TestLake lake;

    SyncCommandIT(LocalAws aws) {
        lake = new TestLake(aws);
    }

    @Test
    void bothEnginesPublishTheSameTablesForTheDemoLake() {
        TestLake crawled = new TestLake(lake.aws);
        for (TestLake each : List.of(lake, crawled)) {
            SampleLake sample = new SampleLake(each.writer, "", each.today);
            Engine engine = each.equals(lake) ? Engine.DIRECT : Engine.CRAWLER;
            sample.write();
            assertThat(each.sync(engine).count(TableOutcome.CREATED)).isEqualTo(4);
            sample.evolve();
            assertThat(each.sync(engine).count(TableOutcome.UPDATED)).isEqualTo(1);
        }

        assertThat(definitions(lake)).hasSize(5).isEqualTo(definitions(crawled));
        assertThat(lake.keys()).isEqualTo(crawled.keys());
        assertThat(Traffic.during(lake.aws, crawled.name, () -> crawled.sync(Engine.DIRECT))
                        .writes())
                .isEmpty();
    }

    @ParameterizedTest
    @EnumSource(Engine.class)
    void aDryRunWritesNothingAndForeseesTheRealRun(Engine engine) {
        new SampleLake(lake.writer, "", lake.today).write();
        List<Report> plan = new ArrayList<>();

        assertThat(Traffic.during(lake.aws, lake.name, () -> plan.add(lake.sync(engine, "--dry-run")))
                        .writes())
                .isEmpty();

        assertThat(plan.get(0).dryRun()).isTrue();
        assertThat(plan.get(0).tables())
                .usingRecursiveComparison()
                .ignoringCollectionOrderInFields("movedFiles")
                .isEqualTo(lake.sync(Engine.DIRECT).tables());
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
        byte[] sound = lake.aws.duckDb().parquet("SELECT 1 AS id");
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
        assertThat(TestLake.table(report, "s_good").status()).isEqualTo(TableOutcome.CREATED);
        assertThat(bad.keySet()).allSatisfy(table -> {
            assertThat(TestLake.table(report, "s_" + table).conflicts())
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

        Traffic traffic = Traffic.during(
                lake.aws,
                lake.name,
                () -> assertThat(lake.sync(Engine.DIRECT, "--scan=quick")
                                .tables()
                                .get(0)
                                .columnChanges())
                        .hasSize(900));

        assertThat(traffic.operations()).filteredOn("GetObject"::equals).hasSize(2);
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

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "sync --schema s | 2 | Give either --environment",
                "sync --lake s3://b-1/ --schema s | 2 | Give either --environment",
                "sync --lake b --database d --schema s | 2 | --lake cannot be \"b\": write it as s3://bucket/folder/",
                "sync --lake s3://b-1/ --database d --schema s --layout yy | 2 | --layout cannot be \"yy\": use yyyy/MM/dd",
                "sync --lake s3://b-1/ --database d --schema s --region Mumbai | 2 | --region cannot be \"Mumbai\"",
                "sync --lake s3://no-such-bucket/ --database d --schema s | 1 | The bucket does not exist"
            })
    void aBadRequestGetsOneLineWithItsCure(String command, int exitCode, String message) {
        assertOneLine(Programs.gluesmith(lake.aws, command.split(" ")), exitCode, message);
    }

    @ParameterizedTest
    @CsvSource({
        "403, AccessDenied, Access was denied",
        "301, PermanentRedirect, The bucket is in another region",
        "400, ExpiredToken, AWS does not accept the credentials"
    })
    void awsRefusingGetsOneLineWithItsCure(int status, String code, String message) {
        var refusing = lake.aws.intercept((request, next) -> {
            if (request.caller().equals(lake.name)) {
                throw new AwsError(status, code, "No.");
            }
            return next.send(request);
        });
        try (refusing) {
            assertOneLine(lake.run("sync", "--schema", "s"), 1, message);
        }
    }

    @Test
    void theCrawlerEngineAsksForItsRole() {
        lake.parquet("s/t/LOAD00000001.parquet", "SELECT 1 AS id");

        assertOneLine(lake.run("sync", "--schema", "s", "--engine", "crawler"), 2, "The crawler engine needs a role");
    }

    @Test
    void theJarRunsOnItsOwnAndSaysWhenThereAreNoCredentials(@TempDir Path elsewhere)
            throws IOException, InterruptedException {
        lake.parquet("s/t/LOAD00000001.parquet", "SELECT 1 AS id");
        Files.copy(Path.of("../cli/target/gluesmith.jar"), elsewhere.resolve("gluesmith.jar"));
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-jar",
                        "gluesmith.jar",
                        "sync",
                        "--lake",
                        "s3://" + lake.name,
                        "--database",
                        lake.name,
                        "--schema",
                        "s",
                        "--json")
                .directory(elsewhere.toFile());
        command.environment().clear();
        command.environment().putAll(ThreadEnvironment.pointingAt(lake.aws.endpoint(), LocalAws.REGION, lake.name));

        Programs.Result result = Programs.run(command);
        command.environment().remove("AWS_ACCESS_KEY_ID");

        assertThat(result.err()).isEmpty();
        assertThat(result.json().at("/tables/0/status").asText()).isEqualTo("created");
        assertOneLine(Programs.run(command), 1, "No AWS credentials were found");
    }

    private static void assertOneLine(Programs.Result result, int exitCode, String message) {
        assertThat(result.err().lines()).singleElement().asString().startsWith("gluesmith: " + message);
        assertThat(result.exitCode()).isEqualTo(exitCode);
    }

    private static List<String> definitions(TestLake lake) {
        return GlueTables.startingWith(lake.aws.glue(), lake.name, "")
                .map(table -> (GlueTables.inputOf(table) + " " + new TreeMap<>(table.parameters()))
                        .replace(lake.name, "LAKE"))
                .toList();
    }
}
