package io.gluesmith.core.aws.client;

import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import software.amazon.awssdk.core.exception.AbortedException;

/** How a run waits and measures how long things take. It never tells the time of day. The defaults use real time. */
public interface Scheduler {
    Scheduler SYSTEM = new Scheduler() {};

    /** The time since some fixed moment, which no change to the machine's clock affects. */
    default Duration elapsed() {
        return Duration.ofNanos(System.nanoTime());
    }

    default void sleep(Duration pause) {
        try {
            Thread.sleep(pause.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw AbortedException.create("Interrupted while waiting.", e);
        }
    }

    /** Runs a task in the background, again and again. Returns what stops it. */
    default Runnable repeat(Duration pause, Runnable task) {
        ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
        Future<?> repeating =
                thread.scheduleWithFixedDelay(task, pause.toMillis(), pause.toMillis(), TimeUnit.MILLISECONDS);
        return () -> {
            repeating.cancel(false);
            thread.shutdown();
        };
    }
}
