package io.gluesmith.it.current;

import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.config.Engine;
import io.gluesmith.core.model.report.TableOutcome;
import io.gluesmith.core.model.report.TableReport;
import io.gluesmith.it.support.SharedAws;
import io.gluesmith.it.support.TestLake;
import io.gluesmith.sandbox.aws.LocalAws;
import io.gluesmith.sandbox.gateway.AwsError;
import io.gluesmith.sandbox.gateway.AwsResponse;
import io.gluesmith.testkit.trino.Trino;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.athena.AthenaClient;

/** The Iceberg mirror, kept through the stand-in for Athena. */
@ExtendWith(SharedAws.class)
class MirrorIT {

    private Warehouse house;
    private TestLake lake;

    @BeforeEach
    void open(LocalAws aws, Trino trino) {
        house = new Warehouse(aws, trino);
        lake = house.lake;
        house.configure("primaryKey: id");
        house.write("LOAD00000001", "id, \"the v\", n", "1, 'a', 1::TINYINT", "2, 'b', 2::TINYINT");
        change(3, "'U', 1, 'c', 3::TINYINT");
        house.sync();
    }

    @AfterEach
    void close() {
        house.close();
    }

    @Test
    void aRefreshReadsOnlyNewFilesAndWithNoneRunsNoStatement() {
        assertThat(house.mirror("--dry-run").tables().get(0).status()).isEqualTo(TableOutcome.CREATED);
        assertThat(house.statements).isEmpty();
        assertThat(house.mirror().tables().get(0).status()).isEqualTo(TableOutcome.CREATED);
        change(1, "'D', 2, NULL, NULL::TINYINT", "'I', 3, 'd', 4::TINYINT", "'U', 3, 'e', 5::TINYINT");
        assertThat(lake.run("verify", "--schema", "s").out()).contains("mirror-differs: 2 rows");

        Set<String> read = ConcurrentHashMap.newKeySet();
        var watch = lake.aws.intercept((request, next) -> {
            if (request.is("s3", "GetObject")
                    && request.bucket().equals(lake.name)
                    && request.key().startsWith("s/")) {
                read.add(request.key());
            }
            return next.send(request);
        });
        try (watch) {
            assertThat(house.mirror().tables().get(0).changes()).containsExactly("merged 1 new file");
        }

        assertThat(read).containsExactly("s/t/" + lake.change(1) + ".parquet");
        assertThat(mirrored()).containsExactly("1|c|3", "3|e|5");
        assertThat(lake.run("verify", "--schema", "s").exitCode()).isZero();
        house.statements.clear();
        assertThat(house.mirror().tables().get(0).status()).isEqualTo(TableOutcome.UNCHANGED);
        assertThat(house.statements).isEmpty();
    }

    @Test
    void aLateFileInAnOldFolderIsMergedInItsPlace() {
        change(1, "'U', 1, 'newest', 1::TINYINT");
        house.mirror();
        change(2, "'U', 1, 'late', 2::TINYINT", "'D', 2, NULL, NULL");

        assertThat(house.mirror().tables().get(0).changes())
                .containsExactly("rebuilt it from the whole log", "compacted it", "removed its expired files");
        assertThat(mirrored()).containsExactly("1|newest|1");
    }

    @Test
    void changesThatAreSentAgainDoNotTakeTheMirrorBack() {
        house.configure("primaryKey: id\nsequenceColumn: seq");
        house.write(lake.change(2), "Op, id, \"the v\", seq", "'U', 1, 'first', '5'", "'U', 1, 'second', '6'");
        house.sync();
        house.mirror();
        house.write(lake.change(1), "Op, id, \"the v\", seq", "'U', 1, 'first', '5'");

        house.mirror();

        assertThat(mirrored()).containsExactly("1|second|null", "2|b|2");
    }

    @Test
    void itFollowsNewColumnsWiderTypesAndAnotherKey() {
        house.mirror();
        house.write(lake.change(1), "Op, id, n, \"at`\"", "'I', 3, 3000000000, TIMESTAMP '2024-01-01 10:00:00'");
        house.sync();

        assertThat(house.mirror().tables().get(0).changes()).startsWith("added at`", "widened n");
        assertThat(house.rows("SELECT n, \"at`\" FROM $.s_t_mirror WHERE id = 3"))
                .containsExactly("3000000000|2024-01-01 10:00:00.000000");

        house.configure("primaryKey: [id, n]");
        house.sync();
        assertThat(house.mirror().tables().get(0).status()).isEqualTo(TableOutcome.CREATED);
        assertThat(house.rows("SELECT id, n FROM $.s_t_mirror"))
                .isEqualTo(house.rows("SELECT id, n FROM $.s_t_current"));
    }

    @Test
    void aTableOfThatNameThatIsNoMirrorIsLeftAlone() {
        lake.parquet("s/t_mirror/LOAD00000001.parquet", "SELECT 'mine' AS name");
        lake.sync(Engine.DIRECT);

        assertThat(TestLake.table(house.mirror(), "s_t_mirror").conflicts())
                .singleElement()
                .asString()
                .contains("belongs to another table");
        assertThat(house.statements).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void itWaitsForAthenasLimitAndWorksInAWorkgroupThatDecidesTheResults(boolean managed) {
        IntStream.range(0, 2)
                .forEach(table -> lake.parquet("s/more" + table + "/LOAD00000001.parquet", "SELECT 1 AS id"));
        lake.sync(Engine.DIRECT);
        house.athena.limitConcurrentQueries(1);
        lake.aws
                .configure(AthenaClient.builder(), LocalAws.REGION, LocalAws.ACCESS_KEY)
                .build()
                .createWorkGroup(create -> create.name("strict").configuration(settings -> {
                    settings.enforceWorkGroupConfiguration(true);
                    if (managed) {
                        settings.managedQueryResultsConfiguration(results -> results.enabled(true));
                    } else {
                        settings.resultConfiguration(
                                results -> results.outputLocation("s3://" + house.marts + "/enforced/"));
                    }
                }));

        assertThat(house.mirror("--workgroup", "strict").tables())
                .extracting(TableReport::status)
                .containsExactly(TableOutcome.CREATED, TableOutcome.CREATED, TableOutcome.CREATED);
    }

    @Test
    void aStatementThatFailsLeavesTheMirrorAsItWasAndTheNextRefreshGoesOn() {
        house.mirror();
        lake.text("s/t/" + lake.change(1) + ".parquet", "cut short, and not Parquet");

        assertThat(house.mirror().tables().get(0).error().orElseThrow())
                .contains(lake.change(1), "The mirror is as it was");
        assertThat(mirrored()).containsExactly("1|c|3", "2|b|2");

        change(1, "'D', 1, NULL::VARCHAR, NULL::TINYINT");
        house.mirror();
        assertThat(mirrored()).containsExactly("2|b|2");
    }

    @ParameterizedTest
    @CsvSource({
        "GetQueryExecution, WorkGroup is disabled., WorkGroup is disabled",
        "StartQueryExecution, Idempotent parameters do not match, was started with other settings"
    })
    void aStatementThatMayBeRunningIsNotGivenUpWhenAthenaTurnsACallDown(
            String operation, String message, String error) {
        house.mirror();
        change(1, "'D', 1, NULL::VARCHAR, NULL::TINYINT");
        Set<String> tokens = ConcurrentHashMap.newKeySet();
        AtomicBoolean refused = new AtomicBoolean();
        var once = lake.aws.intercept((request, next) -> {
            if (request.is("athena", "StartQueryExecution")) {
                tokens.add(request.json().path("ClientRequestToken").asText());
            }
            AwsResponse response = next.send(request);
            if (request.is("athena", operation) && !refused.getAndSet(true)) {
                throw new AwsError(400, "InvalidRequestException", message);
            }
            return response;
        });
        try (once) {
            assertThat(house.mirror().tables().get(0).error()).get().asString().contains(error);
            assertThat(house.mirror().tables().get(0).error()).isEmpty();
        }

        assertThat(tokens).as("the statements that were started").hasSize(1);
        assertThat(mirrored()).containsExactly("2|b|2");
    }

    private void change(int daysAgo, String... rows) {
        house.write(lake.change(daysAgo), "Op, id, \"the v\", n", rows);
    }

    private List<String> mirrored() {
        return house.rows("SELECT id, \"the v\", n FROM $.s_t_mirror");
    }

    @Test
    void aStatementThatACutOffRefreshLeftBehindDoesNotFailTheNext() {
        house.mirror();
        String damaged = "s/t/" + lake.change(1) + ".parquet";
        lake.text(damaged, "cut short, and not Parquet");
        var cut = lake.aws.intercept((request, next) -> {
            if (request.is("athena", "GetQueryExecution")) {
                while (next.send(request)
                        .json()
                        .at("/QueryExecution/Status/State")
                        .asText()
                        .matches("QUEUED|RUNNING")) {
                    Thread.onSpinWait();
                }
                throw new AwsError(403, "AccessDenied", "Cut off.");
            }
            return next.send(request);
        });
        try (cut) {
            house.mirror();
        }
        change(1, "'D', 1, NULL::VARCHAR, NULL::TINYINT");

        assertThat(house.mirror().tables().get(0).error()).isEmpty();
        assertThat(mirrored()).containsExactly("2|b|2");
    }
}
