package io.gluesmith.sandbox.jira;

import java.time.Duration;
import java.util.Optional;

/** What a test's hook wants done with a request. */
public sealed interface HookDecision {
    HookDecision SERVE = new Serve();

    /** Carries the request out, then drops the connection without a reply. */
    HookDecision LOSE_REPLY = new LoseReply();

    static HookDecision refuse(int status) {
        return new Refuse(status, Optional.empty());
    }

    static HookDecision refuse(int status, Duration retryAfter) {
        return new Refuse(status, Optional.of(retryAfter));
    }

    record Serve() implements HookDecision {}

    record LoseReply() implements HookDecision {}

    record Refuse(int status, Optional<Duration> retryAfter) implements HookDecision {}
}
