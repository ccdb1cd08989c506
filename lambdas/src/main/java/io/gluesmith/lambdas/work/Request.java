package io.gluesmith.lambdas.work;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.gluesmith.core.command.sync.SyncJob;
import io.gluesmith.core.command.sync.SyncMode;
import io.gluesmith.core.command.sync.Trigger;
import io.gluesmith.core.config.Configuration;
import io.gluesmith.core.config.Engine;
import io.gluesmith.core.model.report.RefusedException;
import io.gluesmith.core.model.report.Report;
import io.gluesmith.core.model.report.RunSubject;
import io.gluesmith.core.state.journal.RunHeader;
import io.gluesmith.core.state.journal.RunId;
import io.gluesmith.lambdas.approval.Approval;
import io.gluesmith.statemachine.ExecutionInput;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/**
 * What an execution was asked, as far as it could be resolved.
 *
 * @param tables the folders to sync; when empty, all
 * @param started absent only as format 1 stored it, until {@link ExecutionStore#request} fills it in
 * @param refusal the answer, when the request was turned down
 * @param awaitingApproval whether the answer is a plan for someone to approve
 * @param approval present when a real run was asked for, of a ticket that must be approved
 */
public record Request(
        Optional<String> ticket,
        Optional<String> requestedBy,
        Optional<Instant> started,
        RunSubject subject,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Set<String> tables,
        Optional<SyncMode> mode,
        Optional<Report> refusal,
        boolean awaitingApproval,
        Optional<Approval> approval) {
    public static Request asGiven(ExecutionInput input, Instant now) {
        return new Request(
                input.ticket(),
                input.requestedBy(),
                Optional.of(now),
                input.subject(),
                Set.of(),
                Optional.empty(),
                Optional.empty(),
                input.awaitingApproval(),
                Optional.empty());
    }

    public Request resolved(RunSubject found, Set<String> folders, SyncMode chosen) {
        return new Request(
                ticket, requestedBy, started, found, folders, Optional.of(chosen), refusal, awaitingApproval, approval);
    }

    public Request refused(RefusedException reason) {
        return new Request(
                ticket,
                requestedBy,
                started,
                subject,
                tables,
                mode,
                Optional.of(reason.report(subject)),
                awaitingApproval,
                approval);
    }

    /** As a dry run, whose plan is then compared with the one that was approved. */
    public Request onTrial() {
        return with(mode.orElseThrow().engine(), Approval.UNCHECKED);
    }

    /** A crawler may find columns in files that the plan did not read, and nobody has approved those. */
    public Request approved(boolean allFilesRead) {
        return with(allFilesRead ? mode.orElseThrow().engine() : Engine.DIRECT, Approval.GRANTED);
    }

    public Request withheld(Approval verdict) {
        return with(mode.orElseThrow().engine(), verdict);
    }

    private Request with(Engine engine, Approval next) {
        SyncMode asked = mode.orElseThrow();
        return new Request(
                ticket,
                requestedBy,
                started,
                subject,
                tables,
                Optional.of(
                        new SyncMode(engine, asked.scan(), next.state() != Approval.State.GRANTED, asked.trigger())),
                refusal,
                next.reason().isPresent(),
                Optional.of(next));
    }

    public boolean isAt(Approval.State state) {
        return approval.map(Approval::state).equals(Optional.of(state));
    }

    /** Whether this is the dry run that comes before an approval is checked, or all that came of it. */
    public boolean isTrial() {
        return approval.isPresent() && dryRun();
    }

    Request startedBy(Instant latest) {
        return new Request(
                ticket,
                requestedBy,
                Optional.of(started.orElse(latest)),
                subject,
                tables,
                mode,
                refusal,
                awaitingApproval,
                approval);
    }

    public boolean dryRun() {
        return mode.filter(SyncMode::dryRun).isPresent();
    }

    /** The work that an accepted request stands for. */
    public SyncJob job(Configuration configuration) {
        return new SyncJob(
                configuration.target(subject.environment(), subject.region()),
                subject.schemas().get(0),
                tables,
                mode.orElseThrow(),
                Clock.systemUTC());
    }

    /** An execution is one run in the history, however often it is redriven. */
    public RunHeader header(Execution execution) {
        Instant start = started.orElseThrow();
        return new RunHeader(
                RunId.at(start, execution.arn()),
                start,
                RunHeader.SYNC,
                mode.flatMap(SyncMode::trigger).map(Trigger::label).orElse(ticket.isPresent() ? "ticket" : "workflow"),
                requestedBy,
                ticket,
                Optional.of(execution.arn()),
                Optional.empty());
    }
}
