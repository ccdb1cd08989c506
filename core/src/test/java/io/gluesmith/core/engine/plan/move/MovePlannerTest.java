package io.gluesmith.core.engine.plan.move;

import static io.gluesmith.core.model.lake.Lakes.DAILY;
import static io.gluesmith.core.model.lake.Lakes.USERS;
import static io.gluesmith.core.model.lake.Lakes.survey;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.gluesmith.core.engine.survey.LayoutCoverage;
import io.gluesmith.core.model.change.Change;
import io.gluesmith.core.model.finding.Finding;
import io.gluesmith.core.model.finding.FindingKind;
import io.gluesmith.core.model.finding.Findings;
import io.gluesmith.core.model.lake.FileVersion;
import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.model.lake.Lakes;
import io.gluesmith.core.model.lake.Lineage;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MovePlannerTest {
    private static final String LOAD = "LOAD00000001.parquet";
    private static final String PLACED = "2023/02/20/" + LOAD;

    @Test
    void aLoadGoesToTheFolderOfItsModificationTimeInTheEndpointsZone() {
        assertThat(destinations("UTC", "LOAD00000001.parquet")).containsExactly("2023/02/20/LOAD00000001.parquet");
        assertThat(destinations("Asia/Seoul", "LOAD00000001.parquet"))
                .containsExactly("2023/02/21/LOAD00000001.parquet");
    }

    @Test
    void aChangeInTheRootGoesByItsNameWhichIsInThatZoneAlready() {
        assertThat(destinations("Asia/Seoul", "20221231-235959000.parquet"))
                .containsExactly("2022/12/31/20221231-235959000.parquet");
    }

    @Test
    void parallelLoadsKeepTheirSubfolderInTheirName() {
        assertThat(destinations("UTC", "east/LOAD00000001.parquet", "202301/LOAD00000001.parquet"))
                .containsExactly("2023/02/20/east_LOAD00000001.parquet", "2023/02/20/202301_LOAD00000001.parquet");
    }

    @Test
    void nothingElseMoves() {
        assertThat(destinations(
                        "UTC",
                        "2023/01/01/LOAD00000001.parquet",
                        "_tmp/LOAD00000001.parquet",
                        "LOAD00000001.bak",
                        "a.parquet"))
                .isEmpty();
    }

    @Test
    void theDistinctNameIsFixedAndStillALoadsName() {
        assertThat(destinations("UTC", "p.1/LOAD00000001.csv.gz", "2023/02/20/p.1_LOAD00000001.csv.gz"))
                .containsExactly("2023/02/20/p.1_LOAD00000001-c0ca766bf422.csv.gz");
    }

    @Test
    void onlyARepeatedSegmentAndCounterIsASecondLoad() {
        assertThat(repeats("2023/02/19/LOAD00000001.parquet", "LOAD00000002.parquet", "a/LOAD00000001.parquet"))
                .isEmpty();
        assertThat(repeats("2023/02/19/a_LOAD00000001.parquet", "a/LOAD00000001.parquet"))
                .hasSize(1);
    }

    @Test
    void aFileThatWasPutBackGoesByItsFirstTime() {
        FileVersion origin = new FileVersion(USERS.key(LOAD), "first", 100, Instant.parse("2021-05-06T00:00:00Z"));

        MovePlan plan = plan("UTC", Map.of(LOAD, new Lineage(version(LOAD), origin, false)), LOAD);

        assertThat(destinations(plan)).containsExactly("2021/05/06/" + LOAD);
    }

    @Test
    void anInterruptedMoveEndsInTheFolderWhereItsCopyIsWhateverTheZoneIsNow() {
        MovePlan plan =
                plan("Asia/Seoul", Map.of(PLACED, new Lineage(version(PLACED), version(LOAD), false)), LOAD, PLACED);

        assertThat(destinations(plan)).containsExactly(PLACED);
        assertMended(plan, PLACED, LOAD);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTC", "Asia/Seoul"})
    void ofTwoCopiesInDateFoldersEveryZoneKeepsTheSameOne(String zone) {
        String next = "2023/02/21/" + LOAD;

        MovePlan plan = plan(zone, copiesAt(PLACED, next), PLACED, next);

        assertThat(plan.moves()).containsExactly(new Change.MoveFile(version(next), version(LOAD), USERS.key(PLACED)));
        assertMended(plan, PLACED, next);
    }

    @Test
    void twoCopiesOutsideTheDateFoldersGoToOneKey() {
        String dashed = "2023-02-20/" + LOAD;

        assertThat(destinations(plan("UTC", copiesAt(dashed), LOAD, dashed))).containsExactly(PLACED, PLACED);
    }

    @Test
    void whereFilesMayNotMoveTwoCopiesAreAConflict() {
        String next = "2023/02/21/" + LOAD;

        MovePlan plan = new MovePlanner(
                        new LayoutCoverage(survey(PLACED, next), DAILY, false), ZoneOffset.UTC, Set.of())
                .plan(List.of(), copiesAt(PLACED, next));

        assertThat(plan.moves()).isEmpty();
        assertThat(plan.findings().conflicts())
                .containsExactly(
                        PLACED + " and " + next + " are copies of one file, so its rows appear twice. Remove one.");
    }

    @Test
    void aChangeFileWaitsWhileWhatIsAtItsDestinationIsChanging() {
        String change = "20230220-120000000.parquet";
        String placed = "2023/02/20/" + change;

        MovePlan plan = new MovePlanner(
                        new LayoutCoverage(survey(change, placed), DAILY, true), ZoneOffset.UTC, Set.of())
                .plan(
                        List.of(Lakes.file(placed)),
                        Map.of(change, new Lineage(version(change), version(change), false)));

        assertThat(plan).isEqualTo(new MovePlan(List.of(), 0, true, Findings.NONE));
    }

    private static Map<String, Lineage> copiesAt(String... paths) {
        return Stream.of(paths).collect(toMap(path -> path, path -> new Lineage(version(path), version(LOAD), false)));
    }

    private static void assertMended(MovePlan plan, String kept, String surplus) {
        assertThat(plan.findings().all())
                .extracting(Finding::kind, Finding::files)
                .containsExactly(tuple(FindingKind.FILE_COPIES, List.of(surplus)));
        assertThat(plan.findings().warnings())
                .containsExactly(
                        kept + " and " + surplus
                                + " are copies of one file, as a run that is cut off or raced leaves them. Only the first is kept.");
    }

    @Test
    void aDamagedFileStaysWhereItIs() {
        MovePlanner planner =
                new MovePlanner(new LayoutCoverage(survey(LOAD), DAILY, true), ZoneOffset.UTC, Set.of(LOAD));

        assertThat(planner.plan(List.of(), Map.of()).moves()).isEmpty();
    }

    @Test
    void aChangeFileWhoseDestinationIsTakenIsAConflictBeforeAnythingMoves() {
        String change = "20230220-120000000.parquet";

        MovePlan plan = plan("UTC", Map.of(), change, "2023/02/20/" + change);

        assertThat(destinations(plan))
                .singleElement()
                .asString()
                .matches("2023/02/20/20230220-120000000-[0-9a-f]{12}.parquet");
        assertThat(plan.findings().conflicts()).singleElement().asString().contains("was there already");
    }

    private static List<List<LakeFile>> repeats(String... paths) {
        return new LayoutCoverage(survey(paths), DAILY, true).fullLoads().repeats();
    }

    private static List<String> destinations(String zone, String... paths) {
        return destinations(plan(zone, Map.of(), paths));
    }

    private static List<String> destinations(MovePlan plan) {
        return plan.moves().stream().map(move -> USERS.pathOf(move.to())).toList();
    }

    private static MovePlan plan(String zone, Map<String, Lineage> stamped, String... paths) {
        MovePlanner planner =
                new MovePlanner(new LayoutCoverage(survey(paths), DAILY, true), ZoneId.of(zone), Set.of());
        List<LakeFile> namesakes = Stream.of(paths)
                .filter(planner.changeDestinations()::contains)
                .map(Lakes::file)
                .toList();
        return planner.plan(
                namesakes,
                Stream.of(paths)
                        .collect(
                                toMap(path -> path, path -> stamped.getOrDefault(path, Lakes.unmoved(version(path))))));
    }

    private static FileVersion version(String path) {
        return FileVersion.of(USERS, Lakes.file(path));
    }
}
