package io.gluesmith.sandbox.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.gluesmith.core.model.text.Json;
import io.gluesmith.sandbox.gateway.AwsError;
import io.gluesmith.sandbox.gateway.AwsRequest;
import io.gluesmith.sandbox.gateway.AwsResponse;
import io.gluesmith.sandbox.gateway.Filter;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * RedriveExecution, which moto lacks. moto runs the same definition again from the state that failed, with that
 * state's old input, and the execution then shows as that run. A Map repeats all its iterations, not only the failed.
 */
public final class Redrives implements Filter {
    private static final Set<String> FORWARDED = Set.of("DescribeExecution", "GetExecutionHistory", "StopExecution");

    private record Continuation(String arn, int redrives, JsonNode input) {}

    private final Map<String, Continuation> continuations = new ConcurrentHashMap<>();

    @Override
    public AwsResponse apply(AwsRequest request, Next next) throws IOException {
        if (request.is("states", "RedriveExecution")) {
            return redrive(request, next);
        }
        if (!request.service().equals("states") || !FORWARDED.contains(request.operation())) {
            return next.send(request);
        }
        String arn = request.json().path("executionArn").asText();
        Continuation continuation = continuationOf(arn);
        if (continuation == null) {
            return next.send(request);
        }
        ObjectNode answer = next.send(request.withJson(request.json().put("executionArn", continuation.arn())))
                .json();
        if (request.operation().equals("DescribeExecution")) {
            answer.put("executionArn", arn)
                    .put("redriveCount", continuation.redrives())
                    .set("input", continuation.input());
        }
        return AwsResponse.ok(answer);
    }

    /** Waits for a redrive that is being set up, whose first state may already be asking. */
    private synchronized @Nullable Continuation continuationOf(String arn) {
        return continuations.get(arn);
    }

    private synchronized AwsResponse redrive(AwsRequest request, Next next) throws IOException {
        String arn = request.json().path("executionArn").asText();
        Next asRedriven = call -> apply(call, next);
        ObjectNode execution = asRedriven
                .send(request.sibling("DescribeExecution", Map.of("executionArn", arn)))
                .json();
        if (!execution.path("status").asText().matches("FAILED|TIMED_OUT|ABORTED")) {
            throw new AwsError(
                    400,
                    "ExecutionNotRedrivable",
                    "Execution is " + execution.path("status").asText());
        }
        ObjectNode machine = next.send(request.sibling(
                        "DescribeStateMachine", Map.of("stateMachineArn", execution.path("stateMachineArn"))))
                .json();
        ObjectNode definition = Json.read(machine.path("definition").asText().getBytes(UTF_8), ObjectNode.class);
        JsonNode failed = asRedriven
                .send(request.sibling(
                        "GetExecutionHistory", Map.of("executionArn", arn, "reverseOrder", true, "maxResults", 1000)))
                .json()
                .findValues("stateEnteredEventDetails")
                .stream()
                .filter(state ->
                        definition.path("States").has(state.path("name").asText()))
                .findFirst()
                .orElseThrow();
        String rest = definition
                .set("StartAt", failed.path("name"))
                .toString()
                .replace("\"execution.$\":\"$$.Execution.Id\"", "\"execution\":\"" + arn + "\"");
        JsonNode restArn = next.send(request.sibling(
                        "CreateStateMachine",
                        Map.of(
                                "name",
                                "redrive-" + UUID.randomUUID(),
                                "definition",
                                rest,
                                "roleArn",
                                machine.path("roleArn"))))
                .json()
                .path("stateMachineArn");
        String run = next.send(request.sibling(
                        "StartExecution", Map.of("stateMachineArn", restArn, "input", failed.path("input"))))
                .json()
                .path("executionArn")
                .asText();
        continuations.put(
                arn, new Continuation(run, execution.path("redriveCount").asInt() + 1, execution.path("input")));
        return AwsResponse.ok(Map.of("redriveDate", Instant.now().getEpochSecond()));
    }
}
