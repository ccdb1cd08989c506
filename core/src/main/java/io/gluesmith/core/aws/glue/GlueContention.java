package io.gluesmith.core.aws.glue;

import io.gluesmith.core.aws.client.AwsException;
import io.gluesmith.core.aws.client.Polling;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Glue turns a write down when another is under way on the same database or table, even one that has no version to compare. */
final class GlueContention {
    static final String CODE = "ConcurrentModificationException";

    private static final int ATTEMPTS = 6;

    private GlueContention() {}

    /** Repeats a write while it throws that, or has an item that says so. */
    static <T> T outlast(Supplier<T> write, Predicate<T> contended) {
        AtomicInteger attempts = new AtomicInteger();
        return Polling.until(Duration.ofMillis(300), Duration.ofSeconds(2), () -> {
            boolean last = attempts.incrementAndGet() == ATTEMPTS;
            try {
                T result = AwsException.translating(write);
                return last || !contended.test(result) ? Optional.of(result) : Optional.empty();
            } catch (AwsException e) {
                if (last || !e.code().equals(CODE)) {
                    throw e;
                }
                return Optional.empty();
            }
        });
    }
}
