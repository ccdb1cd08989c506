package io.gluesmith.lambdas.states;

import io.gluesmith.core.model.report.Report;
import io.gluesmith.core.model.text.Json;
import io.gluesmith.lambdas.runtime.Invocation;
import io.gluesmith.lambdas.work.Execution;
import io.gluesmith.lambdas.work.Request;
import io.gluesmith.lambdas.work.Workspace;
import io.gluesmith.statemachine.WorkflowNames;
import java.time.Instant;
import java.util.Optional;

/** Answers for an execution that failed, timed out or was aborted. An EventBridge rule calls it. */
public final class ReportFailure extends StateHandler<ReportFailure.Event, String> {

    record Event(Detail detail) {}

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
        Detail end = event.detail();
        Execution execution = end.executionArn();
        call.about("execution", Optional.of(execution.name()));
        Workspace workspace = workspace(execution);
        Request request = workspace
                .request()
                .orElseGet(() -> Request.asGiven(
                        new TypedInput(Json.treeOrMissing(end.input().orElse(""))).readable(), Instant.now()));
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
