package io.gluesmith.lambdas.states;

import static java.util.Objects.requireNonNullElse;

import io.gluesmith.core.model.report.Report;
import io.gluesmith.core.model.text.Json;
import io.gluesmith.jira.JiraException;
import io.gluesmith.jira.TicketAnswers;
import io.gluesmith.lambdas.runtime.Invocation;
import io.gluesmith.lambdas.work.Execution;
import io.gluesmith.lambdas.work.ExecutionStore;
import io.gluesmith.lambdas.work.Request;
import io.gluesmith.statemachine.WorkflowNames;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import software.amazon.awssdk.services.sfn.model.DescribeExecutionResponse;
import software.amazon.awssdk.services.sfn.model.ExecutionListItem;
import software.amazon.awssdk.services.sfn.model.ExecutionStatus;

/** Answers for an execution that failed, timed out or was aborted. One EventBridge rule passes on the event of its end. Another calls by the clock, for any whose event was lost. */
public final class ReportFailure extends StateHandler<ReportFailure.Event, String> {

    /** Until then, the event may still be on its way or being handled. */
    private static final Duration OVERDUE_AFTER = Duration.ofMinutes(30);

    private static final Duration GIVEN_UP_AFTER = Duration.ofDays(1);

    /** The clock's event has only a time. */
    record Event(Optional<Detail> detail, Optional<Instant> time) {}

    record Detail(
            Execution executionArn,
            String status,
            Optional<String> input,
            Optional<String> error,
            Optional<String> cause,
            int redriveCount) {}

    public ReportFailure() {
        super(Event.class);
    }

    @Override
    protected String handle(Event event, Invocation call) {
        if (event.detail().isPresent()) {
            return report(event.detail().get(), call);
        }
        overdue(event.time().orElseThrow())
                .takeWhile(execution -> !call.outOfTime())
                .forEach(execution -> reportIfUnanswered(execution, call));
        return "ok";
    }

    /** Step Functions lists the newest first. */
    private Stream<String> overdue(Instant now) {
        return Stream.of(ExecutionStatus.FAILED, ExecutionStatus.TIMED_OUT, ExecutionStatus.ABORTED)
                .flatMap(status -> deployment
                        .stepFunctions()
                        .listExecutions(request -> request.stateMachineArn(deployment.stateMachine())
                                .statusFilter(status)
                                .maxResults(1000))
                        .executions()
                        .stream())
                .filter(ended -> ended.stopDate().isBefore(now.minus(OVERDUE_AFTER))
                        && ended.stopDate().isAfter(now.minus(GIVEN_UP_AFTER)))
                .map(ExecutionListItem::executionArn);
    }

    private void reportIfUnanswered(String arn, Invocation call) {
        DescribeExecutionResponse found =
                deployment.stepFunctions().describeExecution(request -> request.executionArn(arn));
        Detail end = new Detail(
                new Execution(arn),
                found.statusAsString(),
                Optional.ofNullable(found.input()),
                Optional.ofNullable(found.error()),
                Optional.ofNullable(found.cause()),
                requireNonNullElse(found.redriveCount(), 0));
        Optional<String> ticket = requestOf(end).ticket();
        boolean redriven = found.status() == ExecutionStatus.RUNNING || found.status() == ExecutionStatus.SUCCEEDED;
        if (ticket.isEmpty() || redriven) {
            return;
        }
        try {
            if (new TicketAnswers(deployment.jira(), deployment.jiraSecret())
                    .awaits(ticket.get(), answerId(end.executionArn(), end.redriveCount()))) {
                report(end, call);
            }
        } catch (JiraException e) {
            // One ticket that has been deleted must not keep the others waiting.
            call.log().with("ticket", ticket).error(e.getMessage() + " It will be tried again.");
        }
    }

    private Request requestOf(Detail end) {
        return workspace(end.executionArn())
                .request()
                .orElseGet(() -> Request.asGiven(
                        new TypedInput(Json.treeOrMissing(end.input().orElse(""))).readable(), Instant.now()));
    }

    private String report(Detail end, Invocation call) {
        Execution execution = end.executionArn();
        call.about("execution", Optional.of(execution.name()));
        ExecutionStore workspace = workspace(execution);
        Request request = requestOf(end);
        describe(request, call);
        // A run that has a report failed on its tables or on Jira. Delivering that report again posts it at most once.
        Report report = workspace.report(end.redriveCount()).orElseGet(() -> {
            String reason = WorkflowNames.describeEnd(
                    end.status(),
                    execution.lastState(deployment.stepFunctions()),
                    end.cause().or(end::error));
            Report stopped = workspace.reportSoFar(request).stoppedBy(Optional.of(reason));
            workspace.save(stopped, end.redriveCount());
            return stopped;
        });
        call.log().error(report.error().orElse(report.headline()));
        answer(request, execution, end.redriveCount(), report, call);
        return report.headline();
    }
}
