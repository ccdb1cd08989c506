package io.gluesmith.core.aws.client;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/** Waits for something that can only be asked about. */
public final class Polling {
    private Polling() {}

    /** Asks until there is an answer, pausing a little longer each time. */
    public static <T> T until(Duration firstPause, Duration longestPause, Supplier<Optional<T>> question) {
        for (long pause = firstPause.toMillis(); ; pause = Math.min(pause + pause / 4 + 1, longestPause.toMillis())) {
            Optional<T> answer = question.get();
            if (answer.isPresent()) {
                return answer.get();
            }
            Scheduler.SYSTEM.sleep(Duration.ofMillis(pause));
        }
    }
}
