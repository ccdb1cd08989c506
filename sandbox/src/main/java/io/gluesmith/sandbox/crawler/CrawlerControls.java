package io.gluesmith.sandbox.crawler;

import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A test's hand on the crawlers of one name, which need not exist yet. Its monitor also guards those crawlers' state,
 * so that one wait serves for a release, a stop and a change of phase.
 */
public final class CrawlerControls {
    private final Set<CrawlerPhase> held = EnumSet.noneOf(CrawlerPhase.class);
    private CrawlerPhase latest = CrawlerPhase.IDLE;
    private @Nullable String nextFailure;
    private int started;

    CrawlerControls() {}

    /** Closing it lets the crawl go on. */
    public interface Hold extends AutoCloseable {
        @Override
        void close();
    }

    /** Keeps crawls RUNNING, before they have read anything. They show as RUNNING from the moment they start. */
    public Hold hold() {
        return holdAt(CrawlerPhase.RUNNING);
    }

    public synchronized Hold holdAt(CrawlerPhase phase) {
        held.add(phase);
        return () -> release(phase);
    }

    /** The next crawl writes nothing, and ends as FAILED with this message. */
    public synchronized void failNextCrawl(String message) {
        nextFailure = message;
    }

    public synchronized int crawlsStarted() {
        return started;
    }

    /** Waits for a phase that lasts: one that is held, or IDLE. */
    public synchronized void await(CrawlerPhase phase) throws InterruptedException {
        while (latest != phase) {
            wait();
        }
    }

    private synchronized void release(CrawlerPhase phase) {
        held.remove(phase);
        notifyAll();
    }

    /** Counts a crawl, and returns the failure planned for it. */
    synchronized Optional<String> begin() {
        started++;
        Optional<String> failure = Optional.ofNullable(nextFailure);
        nextFailure = null;
        return failure;
    }

    synchronized boolean isHeldAt(CrawlerPhase phase) {
        return held.contains(phase);
    }

    synchronized void entered(CrawlerPhase phase) {
        latest = phase;
        notifyAll();
    }

    synchronized void awaitRelease(CrawlerPhase phase, BooleanSupplier givenUp) throws InterruptedException {
        while (held.contains(phase) && !givenUp.getAsBoolean()) {
            wait();
        }
    }
}
