package io.gluesmith.lambdas.states;

import io.gluesmith.core.aws.client.AwsException;
import io.gluesmith.core.command.sync.SyncJob;
import io.gluesmith.core.model.report.Report;
import io.gluesmith.core.model.report.TableReport;
import io.gluesmith.core.model.table.DerivedTable;
import io.gluesmith.core.state.folder.StateFolder;
import io.gluesmith.core.state.folder.UnreadableStateException;
import io.gluesmith.core.state.problems.OpenProblems;
import io.gluesmith.core.state.problems.ProblemStore;
import io.gluesmith.jira.JiraException;
import io.gluesmith.lambdas.approval.Approval;
import io.gluesmith.lambdas.runtime.Invocation;
import io.gluesmith.lambdas.work.Execution;
import io.gluesmith.lambdas.work.Request;
import io.gluesmith.lambdas.work.Workspace;
import io.gluesmith.statemachine.ExecutionOutput;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps the report, frees the lease, answers the ticket if there is one, tells people any news, and returns the outcome. */
public final class UpdateJiraTicket extends StateHandler<Run, Record> {
    private static final int MOST_WAITS = 10;

    /** Returned in place of the {@link ExecutionOutput}, to have the state machine wait and call again. */
    record Pause(long jiraWaitSeconds, Run run) {}

    public UpdateJiraTicket() {
        super(Run.class);
    }

    @Override
    protected Record handle(Run run, Invocation call) {
        Execution execution = run.execution();
        Workspace workspace = workspace(execution);
        Request request = settled(request(execution, call), workspace);
        Report found = request.refusal()
                .orElseGet(() -> workspace
                        .reportOf(request)
                        .plus(run.mirrors()
                                .map(mirrors -> mirrors.progress().ended())
                                .orElse(List.of())));
        Report report = found.with(
                found.run(),
                Stream.concat(request.approval().flatMap(Approval::warning).stream(), found.warnings().stream())
                        .toList());
        int redrive = execution.redrives(deployment.stepFunctions());
        if (request.awaitingApproval() && request.refusal().isEmpty()) {
            request.ticket()
                    .ifPresent(ticket ->
                            shownPlans(ticket).save(answerId(execution, redrive), workspace.outlineOf(request)));
        }
        String address = workspace.save(report, redrive);
        Optional<SyncJob> done = Optional.of(request)
                .filter(accepted -> accepted.refusal().isEmpty() && !accepted.dryRun())
                .map(accepted -> accepted.job(deployment.configuration()));
        done.flatMap(job -> problemsOf(job).tryUpdate(problems -> after(problems, report, run)))
                .ifPresent(call.log()::error);
        // Before the answer, which may well prompt the next ticket.
        if (request.subject().database().isPresent()) {
            lease(request.job(deployment.configuration()), execution).release();
        }
        call.log().info(report.headline());
        try {
            answer(request, execution, redrive, report, call);
        } catch (JiraException e) {
            if (e.retryAfter().isZero() || run.jiraWaits() >= MOST_WAITS) {
                throw e;
            }
            call.log().info(String.valueOf(e.getMessage()));
            return new Pause(e.retryAfter().toSeconds(), run.afterJiraWait());
        }
        done.filter(job -> job.target().autoSync().isOn()).ifPresent(job -> announce(problemsOf(job), report, call));
        return ExecutionOutput.of(report, address);
    }

    /** An execution keeps the definition that it began with, and that of 0.2.0 has no CheckApproval. */
    private static Request settled(Request request, Workspace workspace) {
        if (!request.isAt(Approval.State.UNCHECKED) || request.refusal().isPresent()) {
            return request;
        }
        Request withheld =
                request.withheld(Approval.rejected("Gluesmith was upgraded before it could check the approval."));
        workspace.save(withheld);
        return withheld;
    }

    /** A mirror that is well has no report. */
    private static OpenProblems after(OpenProblems before, Report report, Run run) {
        OpenProblems problems = before;
        for (TableReport table : run.mirrors().isPresent() ? report.tables() : List.<TableReport>of()) {
            problems = problems.without(DerivedTable.MIRROR.nameFor(table.name()), reason -> true);
        }
        return problems.after(report.tables());
    }

    /** People are told before that is noted, so an error in between repeats a notice and loses none. */
    private void announce(ProblemStore store, Report report, Invocation call) {
        OpenProblems problems = readable(store);
        Notice.of(report, problems).ifPresent(notice -> {
            deployment.tellPeople(notice.subject(), notice.byProtocol());
            store.tryUpdate(stored -> stored.toldOf(problems)).ifPresent(call.log()::error);
        });
    }

    /** The attempt to update them has logged why they cannot be read. */
    private static OpenProblems readable(ProblemStore store) {
        try {
            return store.read();
        } catch (AwsException | UnreadableStateException e) {
            return OpenProblems.NONE;
        }
    }

    private ProblemStore problemsOf(SyncJob job) {
        return new ProblemStore(
                new StateFolder(deployment.clients(job.target()), job.target().stateLocation(), job.schema()));
    }
}
