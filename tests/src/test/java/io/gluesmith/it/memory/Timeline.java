package io.gluesmith.it.memory;

import static java.util.Comparator.comparing;

import io.gluesmith.core.aws.client.Parallel;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.Semaphore;

/**
 * Simulated time. Actors are threads, of which one runs at any moment: when it waits, the one that is due next takes over.
 * So the order of everything follows from the waits alone, and an hour passes in no time.
 */
final class Timeline {
    private final PriorityQueue<Event> events =
            new PriorityQueue<>(comparing(Event::due).thenComparing(Event::order));
    private final Semaphore ended = new Semaphore(0);
    private final List<Throwable> failures = new ArrayList<>();
    private Instant now;
    private long order;

    /** Either something to do, or a thread to wake. */
    private record Event(Instant due, long order, Runnable action, Semaphore turn) {}

    Timeline(Instant start) {
        now = start;
    }

    Instant now() {
        return now;
    }

    void after(Duration delay, Runnable action) {
        events.add(new Event(now.plus(delay), order++, action, null));
    }

    /** The actor begins at the next wait, or once {@link #run} is called. */
    void start(Duration delay, Runnable actor) {
        Semaphore turn = new Semaphore(0);
        events.add(new Event(now.plus(delay), order++, null, turn));
        new Parallel.SerialThread(() -> {
                    turn.acquireUninterruptibly();
                    attempt(actor);
                    handOver();
                })
                .start();
    }

    /** For an actor to call. */
    void await(Duration delay) {
        Semaphore turn = new Semaphore(0);
        events.add(new Event(now.plus(delay), order++, null, turn));
        handOver();
        turn.acquireUninterruptibly();
    }

    /** Until nothing is left to happen. Returns what the actors and actions have thrown. */
    List<Throwable> run() {
        handOver();
        ended.acquireUninterruptibly();
        return failures;
    }

    private void handOver() {
        for (Event next = events.poll(); next != null; next = events.poll()) {
            now = next.due();
            if (next.turn() != null) {
                next.turn().release();
                return;
            }
            attempt(next.action());
        }
        ended.release();
    }

    private void attempt(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | Error e) {
            failures.add(e);
        }
    }
}
