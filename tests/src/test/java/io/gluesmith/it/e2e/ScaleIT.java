package io.gluesmith.it.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.bench.Traffic;
import io.gluesmith.core.aws.s3.JsonBucket;
import io.gluesmith.core.command.sync.SchemaTasks;
import io.gluesmith.core.command.sync.TableProgress;
import io.gluesmith.core.command.sync.TableStage;
import io.gluesmith.core.command.sync.TableTask;
import io.gluesmith.core.config.Configuration;
import io.gluesmith.core.model.change.ChangeSummary;
import io.gluesmith.core.model.finding.Findings;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.report.MovedFile;
import io.gluesmith.core.model.schema.ColumnChange;
import io.gluesmith.core.model.text.Json;
import io.gluesmith.core.model.text.Words;
import io.gluesmith.it.stack.Deployed;
import io.gluesmith.it.support.Programs;
import io.gluesmith.jira.JiraSettings;
import io.gluesmith.lambdas.work.Batch;
import io.gluesmith.lambdas.work.ExecutionStore;
import io.gluesmith.lambdas.work.Request;
import io.gluesmith.registrar.store.RegistrarSettings;
import io.gluesmith.sandbox.functions.HostedFunction;
import io.gluesmith.sandbox.workflow.Execution;
import io.gluesmith.testkit.jvm.OneInvocation;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.sfn.model.HistoryEvent;
import software.amazon.awssdk.services.sfn.model.HistoryEventType;

/** Size against Lambda's and Step Functions' limits. -Dgluesmith.full runs it at the sizes that the docs quote. */
class ScaleIT extends EndToEnd {
    private static final boolean FULL = Boolean.getBoolean("gluesmith.full");
    private static final int MOST_TABLES = 10_000;
    private static final int POLLS = 600;

    ScaleIT(Deployed stack) {
        super(stack);
    }

    @Test
    void aBatchThatRunsOutOfTimeIsContinuedUntilEveryLoadHasMoved() {
        int loads = FULL ? 5_000 : 150;
        stack.lake.putAll(
                IntStream.rangeClosed(1, loads)
                        .mapToObj(i -> "prod/%s/big/LOAD%08X.parquet".formatted(schema, i))
                        .toList(),
                aws.duckDb().parquet("SELECT 1 AS id"));
        HostedFunction mover = stack.function("ClearLoadFiles");
        mover.setTimeout(Duration.ofSeconds(FULL ? 30 : 9));
        Execution execution;
        // The delay makes sure, on any machine, that the moves take longer than one call may.
        Traffic slow = new Traffic(aws, mover.accessKey(), Duration.ofMillis(FULL ? 0 : 70));
        try (slow) {
            execution = start(direct());
            assertThat(outputOf(execution).at("/tables/0/movedFileCount").asInt())
                    .isEqualTo(loads);
        } finally {
            mover.setTimeout(Duration.ofMinutes(15));
        }

        assertThat(execution.statesEntered()).filteredOn("ClearBatch"::equals).hasSizeGreaterThan(1);
        assertThat(files())
                .hasSize(loads)
                .allMatch(path -> path.matches("big/\\d{4}/\\d\\d/\\d\\d/LOAD[0-9A-F]{8}.parquet"));
    }

    @Test
    void payloadsStaySmallAndTheHistoryOfTenThousandTablesFits() {
        int tables = FULL ? 1_000 : 100;
        writeTables(tables);

        Execution execution = start(input());
        outputOf(execution);

        List<HistoryEvent> history = execution.history();
        int largest = history.stream()
                .flatMap(event -> Stream.concat(
                        Stream.ofNullable(event.stateEnteredEventDetails()).map(details -> details.input()),
                        Stream.ofNullable(event.stateExitedEventDetails()).map(details -> details.output())))
                .filter(Objects::nonNull)
                .mapToInt(payload -> payload.getBytes(UTF_8).length)
                .max()
                .orElseThrow();
        long polls = history.stream()
                .filter(event -> event.type() == HistoryEventType.TASK_FAILED)
                .count();
        // A poll is scheduled, started and failed. Scaling all the rest with the tables errs on the safe side.
        long work = history.size() - 3 * polls;
        long projected = work * (MOST_TABLES / tables) + 2 * 3 * POLLS;
        System.out.printf(
                "%d tables: largest payload %d B, %d events without polls, at most %d for 10,000 tables%n",
                tables, largest, work, projected);
        assertThat(published()).hasSize(tables);
        assertThat(largest).isLessThan(32_000);
        assertThat(projected).isLessThan(25_000);
    }

    @Test
    void aSchemaPastTheLimitIsRefusedBeforeAnythingChanges() {
        writeTables(MOST_TABLES + 1);
        Map<String, Object> input = direct();

        assertThat(outputOf(start(input)).path("error").asText())
                .contains("10,001 tables", "at most 10,000", "gluesmith sync");
        assertThat(published()).isEmpty();
        stack.lake.deleteAll("prod/" + schema + "/");
    }

    /** The one handler that holds the whole schema's report, in a JVM of its own. */
    @Test
    void theAnswerForTenThousandNewTablesOfThirtyColumnsNeedsNoMoreThan256MbOfHeap()
            throws IOException, InterruptedException {
        writeTable("users");
        String ticket = fileTicket();
        answerTo(ticket);
        String arn = stack.sandbox.latestFor(ticket).arn();
        ExecutionStore workspace = new ExecutionStore(
                new JsonBucket(aws.s3(), stack.workBucket()), new io.gluesmith.lambdas.work.Execution(arn));
        SchemaTasks plan = new SchemaTasks(
                IntStream.range(0, FULL ? MOST_TABLES : 2_000)
                        .mapToObj(i -> new TableTask(
                                "t" + i,
                                schema + "_t" + i,
                                Optional.empty(),
                                Set.of(),
                                Optional.empty(),
                                Optional.empty()))
                        .toList(),
                List.of(),
                List.of(),
                List.of(),
                List.of());
        Request request = workspace.request().orElseThrow();
        workspace
                .save(
                        request,
                        plan,
                        request.job(Configuration.read(
                                stack.configuration, JiraSettings.SECTION, RegistrarSettings.SECTION)))
                .forEach(batch -> workspace.save(
                        request,
                        batch,
                        Batch.of(plan.batches().get(batch).stream()
                                .map(ScaleIT::created)
                                .toList())));
        String second = jira.fileTicket("none", "none", "none");
        answerTo(second);
        workspace.save(new Request(
                Optional.of(second),
                request.requestedBy(),
                request.started(),
                request.subject(),
                request.tables(),
                request.mode(),
                Optional.empty(),
                false,
                Optional.empty()));

        Programs.Result result = Programs.run(
                OneInvocation.of(stack.function("UpdateJiraTicket"), "256m", Json.write(Map.of("execution", arn))));

        assertThat(result.exitCode()).as(result.err()).isZero();
        assertThat(jira.comments(second).get(1))
                .contains(Words.count(plan.tasks().size(), "table") + " created");
    }

    private static TableProgress created(TableTask task) {
        List<ColumnChange> columns = IntStream.range(0, 30)
                .mapToObj(i -> new ColumnChange(
                        "a_typical_name_" + i, Optional.empty(), "string", Optional.of("LOAD00000001.parquet")))
                .toList();
        ChangeSummary applied = new ChangeSummary(
                true,
                true,
                columns,
                List.of("partitioned by partition_date (yyyy/MM/dd), range 2023/02/22,NOW"),
                List.of(new MovedFile("LOAD00000001.parquet", "2023/02/22/LOAD00000001.parquet")),
                1);
        return new TableProgress(
                task,
                S3Folder.of("s3://e2e-cdc/prod/schema/" + task.folder()),
                new TableStage.Published("SELECT * FROM " + task.name()),
                applied,
                Findings.NONE,
                0,
                Optional.empty());
    }

    private void writeTables(int tables) {
        stack.lake.putAll(
                IntStream.range(0, tables)
                        .mapToObj(i -> "prod/" + schema + "/t" + i + "/" + changeFile(TODAY))
                        .toList(),
                aws.duckDb().parquet("SELECT 1 AS id"));
    }

    private Map<String, Object> direct() {
        Map<String, Object> input = input();
        input.put("engine", "direct");
        return input;
    }
}
