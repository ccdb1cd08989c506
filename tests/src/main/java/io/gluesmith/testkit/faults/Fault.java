package io.gluesmith.testkit.faults;

import io.gluesmith.core.model.text.Json;
import io.gluesmith.sandbox.aws.LocalAws;
import io.gluesmith.sandbox.gateway.AwsError;
import io.gluesmith.sandbox.gateway.AwsRequest;
import io.gluesmith.sandbox.gateway.AwsResponse;
import io.gluesmith.sandbox.gateway.Filter;
import io.gluesmith.sandbox.gateway.Gateway;
import io.gluesmith.sandbox.jira.HookDecision;
import io.gluesmith.sandbox.jira.JiraRequest;
import io.gluesmith.sandbox.jira.JiraStandIn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Fails one request of the workflow's functions or of the CLI, and notes the names of all of them, so that each can have its turn. */
public final class Fault implements AutoCloseable {
    public enum Kind {
        /** Turned down for good, so that no retry hides it. */
        REFUSED,
        /** Carried out, and the connection dropped. */
        REPLY_LOST,
        /** Carried out, and nothing more is heard of that invocation. */
        KILLED
    }

    private final Optional<JiraStandIn> jira;
    private final Set<String> callers;
    private final UnaryOperator<String> generalize;
    private final String target;
    private final Kind kind;
    private final Gateway.Registration registration;
    private final List<String> seen = new ArrayList<>();
    private final Map<String, Integer> counts = new HashMap<>();
    private volatile boolean dead;

    /**
     * Begins to watch. The functions must run one at a time, as they do for a schema of one batch.
     *
     * @param callers the functions' access keys
     * @param generalize takes out of a request's name what differs from run to run
     * @param target one of an earlier run's {@link #requests}; any other text fails nothing
     */
    public Fault(
            LocalAws aws,
            Optional<JiraStandIn> jira,
            Set<String> callers,
            UnaryOperator<String> generalize,
            String target,
            Kind kind) {
        this.jira = jira;
        this.callers = callers;
        this.generalize = generalize;
        this.target = target;
        this.kind = kind;
        this.registration = aws.intercept(this::onAws);
        jira.ifPresent(site -> site.intercept(this::onJira));
    }

    /** Each request so far, under a name that tells it from the others. */
    public synchronized List<String> requests() {
        return List.copyOf(seen);
    }

    private AwsResponse onAws(AwsRequest request, Filter.Next next) throws IOException {
        if (request.is("lambda", "Invoke")) {
            AwsResponse response = next.send(request);
            boolean killed = dead;
            dead = false;
            return killed ? lambdaGone() : response;
        }
        if (!callers.contains(request.caller())) {
            return next.send(request);
        }
        Kind fate =
                dead ? Kind.REFUSED : fateOf(request.caller() + " " + request.operation() + " " + subjectOf(request));
        if (fate == null) {
            return next.send(request);
        }
        if (fate != Kind.REFUSED) {
            next.send(request);
        }
        if (fate == Kind.REPLY_LOST) {
            throw new IOException("The reply is lost.");
        }
        dead |= fate == Kind.KILLED;
        throw new AwsError(403, "AccessDenied", "The request was refused.");
    }

    private HookDecision onJira(JiraRequest request) {
        Kind fate = dead ? Kind.REFUSED : fateOf("jira " + request.method() + " " + request.path());
        if (fate == null) {
            return HookDecision.SERVE;
        }
        dead |= fate == Kind.KILLED;
        return fate == Kind.REFUSED ? HookDecision.refuse(403) : HookDecision.LOSE_REPLY;
    }

    private synchronized @Nullable Kind fateOf(String request) {
        String general = generalize.apply(request);
        String name = general + " #" + counts.merge(general, 1, Integer::sum);
        seen.add(name);
        return name.equals(target) ? kind : null;
    }

    private static String subjectOf(AwsRequest request) {
        if (request.service().equals("s3")) {
            return request.key() + request.query().getOrDefault("prefix", "");
        }
        return request.service().equals("glue")
                ? request.json().path("DatabaseName").asText()
                : "";
    }

    private static AwsResponse lambdaGone() {
        return new AwsResponse(
                200,
                Map.of("x-amz-function-error", "Unhandled"),
                Json.bytes(Map.of("errorType", "Lambda.Unknown", "errorMessage", "The process was killed.")));
    }

    @Override
    public void close() {
        registration.close();
        jira.ifPresent(site -> site.intercept(request -> HookDecision.SERVE));
    }
}
