package io.gluesmith.it.memory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gluesmith.core.aws.client.AwsClients;
import io.gluesmith.core.aws.client.AwsException;
import io.gluesmith.core.config.Target;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.state.folder.StateFolder;
import io.gluesmith.core.state.journal.RunId;
import io.gluesmith.core.state.lock.MoveLock;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

class MoveLockTest {
    private static final String BUSY = "Another sync or undo is moving this schema's files";

    private final ManualTime time = new ManualTime();
    private Duration s3Ahead = Duration.ZERO;
    private final InMemoryS3 s3 = new InMemoryS3(() -> time.now().plus(s3Ahead), false);
    private String failing = "";
    private final StateFolder state = new StateFolder(
            new AwsClients(Call.through(S3Client.class, s3, this::send), InMemoryGlue::new, time),
            Target.of(Region.US_EAST_1, new S3Folder("lake", ""), "db").stateLocation(),
            "s");

    @Test
    void runsShareItUnlessTheyGiveOneTableDifferentRules() {
        try (MoveLock one = sync(Map.of("a", "daily", "b", "monthly"));
                MoveLock two = sync(Map.of("b", "monthly", "c", "hourly"))) {
            assertThatThrownBy(() -> sync(Map.of("a", "monthly", "b", "daily"))).hasMessageContaining(BUSY);
            assertThatThrownBy(this::undo).hasMessageContaining(BUSY);
            assertThat(one.isHeld() && two.isHeld()).isTrue();
        }

        try (MoveLock undo = undo()) {
            assertThatThrownBy(() -> sync(Map.of("d", "daily"))).hasMessageContaining(BUSY);
            assertThat(undo.isHeld()).isTrue();
        }
        assertThat(s3.listObjectsV2(list -> list.bucket("lake")).contents()).isEmpty();
    }

    @Test
    void aHolderThatStopsRenewingLosesIt() {
        try (MoveLock stalled = undo()) {
            time.stopBackgroundTasks();

            try (MoveLock next = undo()) {
                assertThat(time.elapsed()).isBetween(Duration.ofSeconds(25), Duration.ofSeconds(30));
                assertThat(stalled.isHeld()).isFalse();
                assertThat(next.isHeld()).isTrue();
            }
        }
    }

    @Test
    void aLiveHolderKeepsItHoweverFarThisMachinesClockIsAheadOfS3s() {
        s3Ahead = Duration.ofHours(-2);

        try (MoveLock live = undo()) {
            assertThatThrownBy(this::undo).hasMessageContaining(BUSY);
            assertThat(live.isHeld()).isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"version\": 1, \"renewals\": 3}", "{\"version\": 2}", "damaged"})
    void aClaimThatGivesNoRulesCountsAgainstEveryTableUntilItIsOld(String claim) {
        s3.put("lake", "_gluesmith/locks/s/theirs.json", claim.getBytes(UTF_8), time.now());

        sync(Map.of("a", "daily")).close();

        assertThat(time.elapsed()).isGreaterThan(Duration.ofSeconds(25));
    }

    @ParameterizedTest
    @ValueSource(strings = {"PutObject", "ListObjectsV2", "GetObject"})
    void itIsNotGivenWhereAClaimCannotBeWrittenListedOrRead(String operation) {
        try (MoveLock other = sync(Map.of("b", "daily"))) {
            failing = operation;

            assertThatThrownBy(() -> sync(Map.of("a", "daily")))
                    .isInstanceOf(AwsException.class)
                    .hasMessageContaining("AccessDenied");
            assertThat(other.isHeld()).isTrue();
        }
    }

    @Test
    void aHolderThatCannotRenewStopsTrustingIt() {
        try (MoveLock lock = undo()) {
            failing = "PutObject";

            time.sleep(Duration.ofSeconds(10));

            assertThat(lock.isHeld()).isFalse();
        }
    }

    private MoveLock sync(Map<String, String> rules) {
        return MoveLock.onTables(state, RunId.random(time.now()), rules);
    }

    private MoveLock undo() {
        return MoveLock.onSchema(state, RunId.random(time.now()));
    }

    private Object send(Call call) {
        if (call.operation().equals(failing)) {
            throw InMemoryS3.error(403, "AccessDenied");
        }
        return call.send();
    }
}
