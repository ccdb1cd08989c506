package io.gluesmith.cli;

import static java.util.Comparator.comparing;

import io.gluesmith.core.aws.client.Polling;
import io.gluesmith.statemachine.WorkflowNames;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import software.amazon.awssdk.services.sfn.SfnClient;
import software.amazon.awssdk.services.sfn.model.DescribeExecutionResponse;
import software.amazon.awssdk.services.sfn.model.ExecutionStatus;
import software.amazon.awssdk.services.sfn.model.HistoryEvent;
import software.amazon.awssdk.services.sfn.model.StateEnteredEventDetails;

/** Watches an execution to its end. */
final class ExecutionFollower {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);

    private final SfnClient stepFunctions;
    private final String execution;
    private final List<String> steps = new ArrayList<>();
    private long lastEvent;

    ExecutionFollower(SfnClient stepFunctions, String execution) {
        this.stepFunctions = stepFunctions;
        this.execution = execution;
    }

    DescribeExecutionResponse follow(Consumer<String> onStep) {
        return Polling.until(FIRST_PAUSE, LONGEST_PAUSE, () -> {
            // The status is read first, so that the history read after an end is complete.
            DescribeExecutionResponse now = stepFunctions.describeExecution(request -> request.executionArn(execution));
            for (String step : newSteps()) {
                steps.add(step);
                onStep.accept(step);
            }
            return now.status() == ExecutionStatus.RUNNING ? Optional.empty() : Optional.of(now);
        });
    }

    Optional<String> lastStep() {
        return steps.stream().reduce((earlier, later) -> later);
    }

    /** Read from the end, so that a long history is not fetched again and again. */
    private List<String> newSteps() {
        List<HistoryEvent> events = stepFunctions
                .getExecutionHistoryPaginator(request ->
                        request.executionArn(execution).reverseOrder(true).includeExecutionData(false))
                .events()
                .stream()
                .takeWhile(event -> event.id() > lastEvent)
                .sorted(comparing(HistoryEvent::id))
                .toList();
        events.forEach(event -> lastEvent = event.id());
        return events.stream()
                .flatMap(event -> Stream.ofNullable(event.stateEnteredEventDetails()))
                .map(StateEnteredEventDetails::name)
                .filter(WorkflowNames.STEPS::contains)
                .toList();
    }
}
