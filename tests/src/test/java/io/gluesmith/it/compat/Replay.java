package io.gluesmith.it.compat;

import com.fasterxml.jackson.databind.JsonNode;
import io.gluesmith.core.model.text.Json;
import io.gluesmith.sandbox.aws.LocalAws;
import io.gluesmith.sandbox.gateway.AwsResponse;
import io.gluesmith.sandbox.gateway.Gateway;
import io.gluesmith.sandbox.stack.RunningStack;
import io.gluesmith.sandbox.workflow.Execution;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Brings back a release's execution, under its own name, by giving each state the reply that it got then. */
final class Replay {
    private Replay() {}

    /** Where the recorded replies end before the execution does, it fails there and can be redriven. */
    static Execution of(JsonNode recorded, LocalAws aws, RunningStack stack) {
        Queue<JsonNode> replies = new ConcurrentLinkedQueue<>(
                recorded.path("replies").valueStream().toList());
        Gateway.Registration functions = aws.intercept((request, next) -> {
            if (!request.is("lambda", "Invoke")) {
                return next.send(request);
            }
            return replies.isEmpty() ? failure() : new AwsResponse(200, Map.of(), Json.bytes(replies.remove()));
        });
        try (functions) {
            Execution execution = stack.workflow()
                    .execution(aws.sfn(LocalAws.REGION)
                            .startExecution(start -> start.stateMachineArn(
                                            stack.workflow().arn())
                                    .name(recorded.path("name").asText())
                                    .input(recorded.path("input").toString()))
                            .executionArn());
            stack.settle(execution);
            return execution;
        }
    }

    /** An error of a function that no state retries. */
    static AwsResponse failure() {
        return new AwsResponse(
                200, Map.of("x-amz-function-error", "Unhandled"), Json.bytes(Map.of("errorType", "Boom")));
    }
}
