package io.gluesmith.it.undo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gluesmith.core.aws.AwsClients;
import io.gluesmith.core.aws.Scheduler;
import io.gluesmith.core.config.Target;
import io.gluesmith.core.journal.MoveLock;
import io.gluesmith.core.journal.StateFolder;
import io.gluesmith.core.lake.S3Folder;
import io.gluesmith.it.support.SharedAws;
import io.gluesmith.it.support.TestLake;
import io.gluesmith.sandbox.aws.LocalAws;
import java.time.Clock;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedAws.class)
class MoveLockIT {
    private static final MoveLock.Timing BRISK = new MoveLock.Timing(
            Duration.ofMillis(100), Duration.ofMillis(300), Duration.ofSeconds(30), Duration.ofMillis(500));

    private final TestLake lake;
    private final StateFolder state;

    MoveLockIT(LocalAws aws) {
        lake = new TestLake(aws);
        state = new StateFolder(
                new AwsClients(aws.s3(), aws::glue, Scheduler.SYSTEM),
                Target.of(LocalAws.REGION, new S3Folder(lake.name, ""), lake.name),
                "s");
    }

    @Test
    void runsOfOneDirectionShareItAndAnotherIsBusyUntilTheyEnd() {
        try (MoveLock.Hold one = acquire("sync", BRISK);
                MoveLock.Hold two = acquire("sync", BRISK)) {
            assertThat(one.isSafe() && two.isSafe()).isTrue();
            assertThatThrownBy(() -> acquire("undo", BRISK)).hasMessageContaining("Another sync or undo is moving");
        }

        acquire("undo", BRISK).close();
        assertThat(lake.stateKeys()).isEmpty();
    }

    @Test
    void aHolderThatStopsRenewingLosesItAndMayDeleteNothing() {
        Duration never = Duration.ofDays(1);

        try (MoveLock.Hold stalled = acquire("sync", new MoveLock.Timing(never, Duration.ZERO, never, never));
                MoveLock.Hold next = acquire(
                        "undo", new MoveLock.Timing(BRISK.renewal(), BRISK.trusted(), Duration.ofMillis(300), never))) {
            assertThat(stalled.isSafe()).isFalse();
            assertThat(next.isSafe()).isTrue();
        }
    }

    private MoveLock.Hold acquire(String direction, MoveLock.Timing timing) {
        return new MoveLock(state, direction, timing, Clock.systemUTC()).acquire();
    }
}
