package io.gluesmith.it.memory;

import io.gluesmith.core.aws.client.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Time that passes only when someone waits. Background tasks run as their turns come. */
public final class ManualTime implements Scheduler {
    private final Instant start = Instant.now();
    private final List<Runnable> repeated = new CopyOnWriteArrayList<>();
    private volatile Duration elapsed = Duration.ZERO;

    public Instant now() {
        return start.plus(elapsed);
    }

    @Override
    public Duration elapsed() {
        return elapsed;
    }

    @Override
    public synchronized void sleep(Duration pause) {
        elapsed = elapsed.plus(pause);
        repeated.forEach(Runnable::run);
    }

    @Override
    public Runnable repeat(Duration pause, Runnable task) {
        repeated.add(task);
        return () -> repeated.remove(task);
    }

    /** As when the processes that had them are killed or frozen. */
    public void stopBackgroundTasks() {
        repeated.clear();
    }
}
