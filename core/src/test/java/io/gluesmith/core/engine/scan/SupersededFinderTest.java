package io.gluesmith.core.engine.scan;

import static io.gluesmith.core.model.lake.Lakes.USERS;
import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.engine.scan.SupersededFinder.Result;
import io.gluesmith.core.model.lake.FileVersion;
import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.model.lake.Lineage;
import io.gluesmith.core.read.dms.DmsFileNaming;
import io.gluesmith.core.read.dms.SupersededData;
import io.gluesmith.core.state.scancache.KnownLoads.Restart;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Change files are named for an hour of 1 March 2023. */
class SupersededFinderTest {
    private static final Instant MIDNIGHT = Instant.parse("2023-03-01T00:00:00Z");
    private static final Instant LOADED = Instant.parse("2023-03-01T10:30:00Z");
    private static final Instant COPIED = Instant.parse("2023-06-01T00:07:00Z");
    private static final List<String> OLDER_LOADS = List.of("LOAD00000002.csv");

    private final List<LakeFile> files = new ArrayList<>();
    private final Map<String, Lineage> objects = new HashMap<>();
    private final List<String> inspected = new ArrayList<>();
    private Optional<ZoneId> zone = Optional.empty();

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void afterAReloadTheChangesThatDmsWroteBeforeItAreSuperseded(boolean witnessed) {
        written(9, 10, 11);

        assertThat(afterRestart(LOADED, witnessed)).isEqualTo(upTo(10));
    }

    @Test
    void aReloadBeforeAnyChangeSupersedesNone() {
        written(11, 12);

        assertThat(afterRestart(LOADED, true)).isEqualTo(noChange(false));
    }

    @Test
    void hiddenFilesAndLoadFilesAreNoChanges() {
        written(9);
        add("_old/" + name(10), hour(10), hour(10));
        add("LOAD00000002.csv", hour(10), hour(10));

        assertThat(afterRestart(LOADED, true)).isEqualTo(upTo(9));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 7, 10, 22, 23})
    void movedChangesAreToldApartByAFewOfTheirStamps(int last) {
        IntStream.range(0, 24).forEach(hour -> add("2023/03/01/" + name(hour), COPIED, hour(hour)));

        assertThat(afterRestart(hour(last).plusSeconds(1), true)).isEqualTo(upTo(last));
        assertThat(inspected).hasSizeLessThanOrEqualTo(6);
    }

    @Test
    void inACopiedLakeTheLoadsFirstRowDecidesAndLaterCommitsStillCount() {
        copied(9, 10, 11);

        assertThat(finder().find(
                                OLDER_LOADS,
                                restart(COPIED.plusSeconds(60), false),
                                Optional.of(LOADED),
                                Optional.empty()))
                .isEqualTo(new Result(
                        new SupersededData(
                                OLDER_LOADS, Optional.of(name(10)), Optional.of("2023-03-01 10:30:00.000000")),
                        false));
    }

    @Test
    void aReloadThatWasCopiedWithItsChangesIsUndecidedWithoutTheRowsTimes() {
        copied(9, 10, 11);

        assertThat(afterRestart(COPIED.plusSeconds(60), false)).isEqualTo(noChange(true));
    }

    @Test
    void aReloadLongAfterTheCopyIsComparedWithTheChangesNames() {
        copied(9, 10, 11);

        assertThat(afterRestart(COPIED.plus(Duration.ofDays(2)), false)).isEqualTo(upTo(11));
    }

    @ParameterizedTest
    @CsvSource({"30, false", "31, true"})
    void aChangeWellBeforeTheOnlyLoadLeavesItUndecided(int secondsBefore, boolean undecided) {
        written(10, 11);
        Optional<Instant> firstFile = Optional.of(hour(10).plusSeconds(secondsBefore));

        assertThat(finder().find(OLDER_LOADS, Optional.empty(), Optional.empty(), firstFile))
                .isEqualTo(noChange(undecided));
    }

    @Test
    void aChangeThatWasMerelyCopiedBeforeTheLoadRaisesNoDoubt() {
        copied(10, 11);

        assertThat(finder().find(OLDER_LOADS, Optional.empty(), Optional.empty(), Optional.of(COPIED.plusSeconds(600))))
                .isEqualTo(noChange(false));
    }

    @Test
    void namesAreInTheConfiguredZone() {
        copied(10, 12, 13);
        zone = Optional.of(ZoneId.of("+02:00"));

        assertThat(lastChangeBeforeFirstRow()).contains(name(12));
    }

    @Test
    void namesAreElseInTheZoneOfTheNewestFileThatKeptItsTime() {
        copied(5, 6);
        add(name(7), hour(12), hour(12));
        copied(8);

        assertThat(lastChangeBeforeFirstRow()).contains(name(5));
    }

    private Result afterRestart(Instant began, boolean witnessed) {
        return finder().find(OLDER_LOADS, restart(began, witnessed), Optional.empty(), Optional.of(began));
    }

    private Optional<String> lastChangeBeforeFirstRow() {
        return finder().find(List.of(), Optional.empty(), Optional.of(LOADED), Optional.empty())
                .superseded()
                .lastChange();
    }

    private SupersededFinder finder() {
        return new SupersededFinder(USERS, files::stream, this::inspect, zone, DmsFileNaming.DMS);
    }

    private Optional<Lineage> inspect(String key) {
        inspected.add(key);
        return Optional.ofNullable(objects.get(key));
    }

    private static Optional<Restart> restart(Instant began, boolean witnessed) {
        return Optional.of(new Restart(began, witnessed));
    }

    private static Result upTo(int hour) {
        return new Result(new SupersededData(OLDER_LOADS, Optional.of(name(hour)), Optional.empty()), false);
    }

    private static Result noChange(boolean undecided) {
        return new Result(new SupersededData(OLDER_LOADS, Optional.empty(), Optional.empty()), undecided);
    }

    private void written(int... hours) {
        IntStream.of(hours).forEach(hour -> add(name(hour), hour(hour), hour(hour)));
    }

    private void copied(int... hours) {
        IntStream.of(hours).forEach(hour -> add(name(hour), COPIED, COPIED));
    }

    private void add(String path, Instant modified, Instant stamped) {
        LakeFile file = LakeFile.of(DmsFileNaming.DMS, path, 100, "etag", modified, false);
        FileVersion origin = new FileVersion(USERS.key(file.name()), "etag", 100, stamped);
        files.add(file);
        objects.put(USERS.key(path), new Lineage(FileVersion.of(USERS, file), origin, false));
    }

    private static String name(int hour) {
        return "20230301-%02d0000000.csv".formatted(hour);
    }

    private static Instant hour(int hour) {
        return MIDNIGHT.plus(Duration.ofHours(hour));
    }
}
