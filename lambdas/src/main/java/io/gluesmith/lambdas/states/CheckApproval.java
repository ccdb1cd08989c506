package io.gluesmith.lambdas.states;

import io.gluesmith.jira.TicketApprovals;
import io.gluesmith.lambdas.approval.Approval;
import io.gluesmith.lambdas.runtime.Invocation;
import io.gluesmith.lambdas.work.ExecutionStore;
import io.gluesmith.lambdas.work.Request;
import java.util.List;

/**
 * Follows the dry run of a ticket that needs approval. If that plan is the one that was approved, the execution goes
 * through its states again, as a real run. Otherwise the plan is the ticket's answer.
 */
public final class CheckApproval extends StateHandler<ExecutionState, ExecutionState> {
    public CheckApproval() {
        super(ExecutionState.class);
    }

    @Override
    protected ExecutionState handle(ExecutionState run, Invocation call) {
        Request request = request(run.execution(), call);
        ExecutionStore workspace = workspace(run.execution());
        if (request.isAt(Approval.State.UNCHECKED)) {
            String ticket = request.ticket().orElseThrow();
            Approval approval = shownPlans(ticket)
                    .judge(
                            new TicketApprovals(deployment.jira(), deployment.jiraSecret()).of(ticket),
                            workspace.outlineOf(request));
            call.log().info(approval.warning().orElse("The plan is as it was approved"));
            request = approval.equals(Approval.GRANTED)
                    ? request.approved(workspace.hasReadAllFiles(request))
                    : request.withheld(approval);
            workspace.save(request);
        }
        return request.isAt(Approval.State.GRANTED)
                ? ExecutionState.accepted(
                        run.execution(), request.mode().orElseThrow().crawls(), List.of(), false)
                : ExecutionState.refused(run.execution());
    }
}
