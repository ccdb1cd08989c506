package io.gluesmith.sandbox.stack;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.gluesmith.core.model.text.Json;
import io.gluesmith.sandbox.functions.HostedFunction;
import io.gluesmith.sandbox.functions.InvocationResult;
import io.gluesmith.sandbox.gateway.AwsRequest;
import io.gluesmith.sandbox.gateway.AwsResponse;
import io.gluesmith.sandbox.gateway.Filter;
import io.gluesmith.sandbox.workflow.Execution;
import io.gluesmith.sandbox.workflow.Workflow;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import software.amazon.awssdk.services.sfn.model.DescribeExecutionResponse;

/** The EventBridge rule: it watches each execution from its start or redrive, and calls a function on some ends. */
final class StatusRule implements Filter, AutoCloseable {
    /** Lambda tries an asynchronous invocation twice more. */
    private static final int ATTEMPTS = 3;

    private final Workflow workflow;
    private final Set<String> statuses;
    private final HostedFunction target;
    private final Map<String, CompletableFuture<Optional<InvocationResult>>> watched = new ConcurrentHashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();

    StatusRule(Workflow workflow, Set<String> statuses, HostedFunction target) {
        this.workflow = workflow;
        this.statuses = statuses;
        this.target = target;
    }

    @Override
    public AwsResponse apply(AwsRequest request, Next next) throws IOException {
        AwsResponse response = next.send(request);
        if (response.succeeded()
                && request.is("states", "StartExecution")
                && request.json().path("stateMachineArn").asText().equals(workflow.arn())) {
            watched.computeIfAbsent(response.json().path("executionArn").asText(), this::watch);
        } else if (response.succeeded() && request.is("states", "RedriveExecution")) {
            watched.computeIfPresent(request.json().path("executionArn").asText(), (arn, ended) -> watch(arn));
        }
        return response;
    }

    Optional<InvocationResult> await(Execution execution) {
        return requireNonNull(watched.get(execution.arn()), execution::arn).join();
    }

    private CompletableFuture<Optional<InvocationResult>> watch(String arn) {
        return CompletableFuture.supplyAsync(
                () -> {
                    var end = workflow.execution(arn).await();
                    return statuses.contains(end.statusAsString()) ? Optional.of(deliver(end)) : Optional.empty();
                },
                threads);
    }

    private InvocationResult deliver(DescribeExecutionResponse end) {
        ObjectNode event = Json.MAPPER
                .createObjectNode()
                .put("source", "aws.states")
                .put("detail-type", "Step Functions Execution Status Change");
        event.putObject("detail")
                .put("executionArn", end.executionArn())
                .put("stateMachineArn", workflow.arn())
                .put("status", end.statusAsString())
                .put("input", end.input())
                .put("error", end.error())
                .put("cause", end.cause())
                .put("redriveCount", end.redriveCount());
        InvocationResult result = target.invoke(event.toString());
        for (int attempt = 1; attempt < ATTEMPTS && result.failed(); attempt++) {
            result = target.invoke(event.toString());
        }
        return result;
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
