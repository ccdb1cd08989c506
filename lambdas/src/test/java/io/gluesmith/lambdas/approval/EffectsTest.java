package io.gluesmith.lambdas.approval;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.command.sync.PendingPublication;
import io.gluesmith.core.command.sync.SyncJob;
import io.gluesmith.core.command.sync.SyncMode;
import io.gluesmith.core.command.sync.TableProgress;
import io.gluesmith.core.command.sync.TableStage;
import io.gluesmith.core.command.sync.TableTask;
import io.gluesmith.core.config.Configuration;
import io.gluesmith.core.config.Engine;
import io.gluesmith.core.engine.plan.table.DefinitionPlan;
import io.gluesmith.core.engine.plan.table.DesiredTable;
import io.gluesmith.core.engine.plan.table.ViewPlan;
import io.gluesmith.core.engine.survey.ScanMode;
import io.gluesmith.core.model.change.Change;
import io.gluesmith.core.model.change.ChangeSummary;
import io.gluesmith.core.model.finding.Findings;
import io.gluesmith.core.model.lake.FileVersion;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.schema.Column;
import io.gluesmith.core.model.schema.HiveType;
import io.gluesmith.core.model.table.TableDefinition;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Which differences between two plans for one table need a new approval. */
class EffectsTest {
    private static final S3Folder FOLDER = S3Folder.of("s3://example-cdc/shop/users/");
    private static final TableDefinition VIEW = TableDefinition.blank("shop_users_current", FOLDER);

    /** As it was shown: a LOAD file moves, and the table gains the column city. */
    private static final class Plan {
        String settings = "database: lake, timezone: UTC";
        List<String> moved = List.of("LOAD00000001.parquet");
        Optional<TableDefinition> before = Optional.of(table("yyyy/MM/dd", "2024/01/01,NOW", "id bigint"));
        TableDefinition after = table("yyyy/MM/dd", "2024/01/01,NOW", "id bigint", "city string");
        List<ViewPlan> views = List.of();
        List<String> conflicts = List.of();
        List<String> prose = List.of();

        PendingPublication publication() {
            return new PendingPublication(
                    new DesiredTable(
                            FOLDER,
                            Optional.empty(),
                            Optional.empty(),
                            List.of(),
                            List.of(),
                            Optional.empty(),
                            true,
                            Optional.empty()),
                    Optional.of(new DefinitionPlan(
                            before, after, views, List.of(), prose, Findings.ofSentences(conflicts, prose), "")),
                    List.of(),
                    List.of());
        }

        Effects at(TableStage stage) {
            String yaml =
                    "targets: [{environment: prod, region: ap-south-1, lake: 's3://example-cdc/', " + settings + "}]";
            SyncJob job = new SyncJob(
                    Configuration.parse("gluesmith.yaml", yaml.getBytes(UTF_8))
                            .targets()
                            .get(0),
                    "shop",
                    Set.of(),
                    new SyncMode(Engine.DIRECT, ScanMode.NEW, true),
                    Clock.systemUTC());
            TableTask task = new TableTask(
                    "users", "shop_users", Optional.empty(), Set.of(), Optional.empty(), Optional.empty());
            return new Effects(
                    job,
                    new TableProgress(task, FOLDER, stage, ChangeSummary.NOTHING, Findings.NONE, 0, Optional.empty()));
        }

        PlanOutline outline() {
            List<Change> moves = moved.stream()
                    .map(name -> new FileVersion(FOLDER.key(name), "tag", 1, Instant.EPOCH))
                    .<Change>map(file -> new Change.MoveFile(file, file, FOLDER.key("2024/01/01/file")))
                    .toList();
            return PlanOutline.of(
                    at(new TableStage.ToMove(moves, 0, false, publication())).planned());
        }
    }

    static Stream<Named<Consumer<Plan>>> harmless() {
        return Stream.of(
                Named.of(
                        "more files of the same kind",
                        plan -> plan.moved = List.of("LOAD00000001.parquet", "LOAD00000002.parquet")),
                Named.of(
                        "a longer range",
                        plan -> plan.after = table("yyyy/MM/dd", "2023/01/01,NOW", "id bigint", "city string")),
                Named.of("other words", plan -> plan.prose = List.of("Something else.")),
                Named.of("the moves are done", plan -> plan.moved = List.of()),
                Named.of("the table is written", plan -> plan.before = Optional.of(plan.after)));
    }

    static Stream<Named<Consumer<Plan>>> needingApproval() {
        return Stream.of(
                Named.of("another kind of file", plan -> plan.moved = List.of("20240101-000000000.parquet")),
                Named.of(
                        "a new column",
                        plan -> plan.after =
                                table("yyyy/MM/dd", "2024/01/01,NOW", "id bigint", "city string", "age int")),
                Named.of(
                        "a retyped column",
                        plan -> plan.after = table("yyyy/MM/dd", "2024/01/01,NOW", "id bigint", "city int")),
                Named.of(
                        "another layout",
                        plan -> plan.after = table("yyyy-MM-dd", "2024-01-01,NOW", "id bigint", "city string")),
                Named.of("another zone", plan -> plan.settings = "database: lake, timezone: Asia/Kolkata"),
                Named.of("another database", plan -> plan.settings = "database: other, timezone: UTC"),
                Named.of("a mirror", plan -> plan.settings += ", mirror: {location: 's3://example-marts/mirror/'}"),
                Named.of("the table has been dropped", plan -> plan.before = Optional.empty()),
                Named.of(
                        "a view to drop",
                        plan -> plan.views = List.of(new ViewPlan(VIEW.name(), Optional.of(VIEW), Optional.empty()))),
                Named.of("a conflict", plan -> plan.conflicts = List.of("It was loaded again.")));
    }

    @ParameterizedTest
    @MethodSource("harmless")
    void anApprovalStillHolds(Consumer<Plan> difference) {
        assertThat(changedBy(difference)).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("needingApproval")
    void thePlanIsANewOne(Consumer<Plan> difference) {
        assertThat(changedBy(difference)).containsExactly("shop_users");
    }

    @Test
    void aTableThatIsNoLongerPublishedMakesANewPlan() {
        assertThat(PlanOutline.of(List.of()).tablesChangedSince(new Plan().outline()))
                .containsExactly("shop_users");
    }

    @Test
    void aWriteIsJudgedByTheDefinitionThatItEndsIn() {
        Plan plan = new Plan();
        Optional<TableDefinition> between = Optional.of(table("yyyy", "2024,NOW", "id bigint"));
        Change first = new Change.PutTable(plan.before, between, List.of(), List.of());
        Change second = new Change.PutTable(between, Optional.of(plan.after), List.of(), List.of());

        assertThat(plan.outline().effects())
                .containsAll(pending(plan, first, second))
                .containsAll(pending(plan, second));
        assertThat(plan.outline().effects().containsAll(pending(plan, first))).isFalse();
    }

    private static Set<Effect> pending(Plan plan, Change... changes) {
        return plan.at(new TableStage.ToWrite(List.of(changes), Findings.NONE, "", plan.publication()))
                .pending();
    }

    private static List<String> changedBy(Consumer<Plan> difference) {
        Plan present = new Plan();
        difference.accept(present);
        return present.outline().tablesChangedSince(new Plan().outline());
    }

    private static TableDefinition table(String format, String range, String... columns) {
        TableDefinition blank = TableDefinition.blank("shop_users", FOLDER);
        return blank.withParameters(Map.of("projection.day.format", format, "projection.day.range", range))
                .withStorage(blank.storage()
                        .withColumns(Stream.of(columns)
                                .map(column -> column.split(" "))
                                .map(parts -> new Column(parts[0], new HiveType(parts[1])))
                                .toList()));
    }
}
