package io.gluesmith.it.memory;

import io.gluesmith.core.aws.client.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import software.amazon.awssdk.core.exception.ApiCallTimeoutException;
import software.amazon.awssdk.core.exception.SdkException;

/** What lies between one run and AWS: the SDK's retries and time limits, and a network that delays, drops and repeats. */
final class FaultyNetwork implements Function<Call, Object>, Scheduler {
    private static final Duration USUAL_TIMEOUT = Duration.ofSeconds(70);

    private final Timeline timeline;
    private final Random random;
    private final Weather weather;
    private final Function<Call, Object> aws;
    private boolean killed;

    /**
     * How badly the network behaves.
     *
     * @param faults the share of requests that go wrong; for a file's copy or delete it is ten times that
     * @param straggling how long after the SDK has given a request up it can still arrive
     */
    record Weather(double faults, Duration straggling) {
        static final Weather CALM = new Weather(0, Duration.ZERO);
    }

    private enum Fault {
        SLOW,
        SLOW_REPLY,
        REFUSED,
        THROTTLED,
        /** The SDK sends it again, and meets its own write. */
        REPLY_LOST,
        /** The SDK's second try overtakes its first. */
        STRAGGLING_TWIN,
        GIVEN_UP,
        KILLED
    }

    /** The end of the run's process, after which it sends nothing. */
    static final class Killed extends Error {
        Killed() {
            super(null, null, false, false);
        }
    }

    FaultyNetwork(Timeline timeline, Random random, Weather weather, Function<Call, Object> aws) {
        this.timeline = timeline;
        this.random = random;
        this.weather = weather;
        this.aws = aws;
    }

    @Override
    public Object apply(Call call) {
        if (killed) {
            throw new Killed();
        }
        boolean movesAFile = call.operation().matches("CopyObject|DeleteObject")
                && !call.key().startsWith("_gluesmith/");
        Duration timeout = call.timeout().orElse(USUAL_TIMEOUT);
        if (random.nextDouble() >= weather.faults() * (movesAFile ? 10 : 1)) {
            timeline.await(upTo(Collections.min(List.of(timeout, Duration.ofMillis(30)))));
            return aws.apply(call);
        }
        // A copy may take an hour, but little else happens after a few minutes.
        Duration window = random.nextInt(10) == 0 ? timeout : Collections.min(List.of(timeout, USUAL_TIMEOUT));
        return switch (Fault.values()[random.nextInt(Fault.values().length)]) {
            case SLOW -> {
                timeline.await(upTo(window));
                yield aws.apply(call);
            }
            case SLOW_REPLY -> {
                try {
                    yield aws.apply(call);
                } finally {
                    timeline.await(upTo(window));
                }
            }
            case REFUSED -> throw InMemoryS3.error(403, "AccessDenied");
            case THROTTLED -> throw InMemoryS3.error(503, "SlowDown");
            case REPLY_LOST -> {
                sendUnheard(call);
                timeline.await(upTo(window));
                yield aws.apply(call);
            }
            case STRAGGLING_TWIN -> {
                straggle(call, window);
                yield aws.apply(call);
            }
            case GIVEN_UP -> {
                straggle(call, window);
                timeline.await(timeout);
                throw ApiCallTimeoutException.create(timeout.toMillis());
            }
            case KILLED -> {
                if (random.nextBoolean()) {
                    straggle(call, window);
                }
                killed = true;
                throw new Killed();
            }
        };
    }

    private void straggle(Call call, Duration window) {
        timeline.after(upTo(window.plus(weather.straggling())), () -> sendUnheard(call));
    }

    private void sendUnheard(Call call) {
        try {
            var unused = aws.apply(call);
        } catch (SdkException e) {
            // Nobody hears that either.
        }
    }

    private Duration upTo(Duration longest) {
        return Duration.ofMillis(random.nextLong(longest.toMillis() + 1));
    }

    @Override
    public Duration elapsed() {
        return Duration.between(Instant.EPOCH, timeline.now());
    }

    @Override
    public void sleep(Duration pause) {
        timeline.await(pause);
    }

    /** The background thread never gets a turn, so a run that waits for long can lose its lock. */
    @Override
    public Runnable repeat(Duration pause, Runnable task) {
        return () -> {};
    }
}
