package io.gluesmith.it.memory;

import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.aws.s3.FileMover;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Syncs, undos and retirements that race, request by request. More: -Dgluesmith.schedules=100000. One: -Dgluesmith.seed=N. */
class InterleavingTest {
    /** What the mover allows for. */
    private static final Duration STRAGGLING = FileMover.SETTLING.minus(FileMover.LONGEST_DELETE);

    @Test
    void noFileIsEverAtNoKeyAndTheNextSyncLeavesEachOnce() {
        Long only = Long.getLong("gluesmith.seed");
        LongStream seeds =
                only == null ? LongStream.range(0, Long.getLong("gluesmith.schedules", 1_000)) : LongStream.of(only);
        LongAdder mended = new LongAdder();

        List<Schedule.Result> wrong = seeds.parallel()
                .mapToObj(seed -> Schedule.play(seed, STRAGGLING))
                .filter(result -> {
                    mended.add(result.leftCopies() ? 1 : 0);
                    return !result.faults().isEmpty();
                })
                .toList();

        System.out.println(mended + " schedules left a file twice.");
        assertThat(wrong.stream().limit(2))
                .as("%d schedules went wrong", wrong.size())
                .isEmpty();
    }

    @Test
    void theSearchFindsALostFileWhereDeletesArriveLaterThanTheMoverAllowsFor() {
        assertThat(LongStream.range(0, 20_000)
                        .mapToObj(seed -> Schedule.play(seed, Duration.ofMinutes(30)))
                        .anyMatch(result -> result.faults().contains(Schedule.Result.LOST)))
                .isTrue();
    }

    @Test
    void aSeedRepeatsItsSchedule() {
        LongStream.range(0, 20)
                .forEach(
                        seed -> assertThat(Schedule.play(seed, STRAGGLING)).isEqualTo(Schedule.play(seed, STRAGGLING)));
    }
}
