package io.gluesmith.jira;

import io.gluesmith.core.model.report.Report;
import io.gluesmith.core.model.report.ReportText;
import io.gluesmith.core.model.text.Digest;
import io.gluesmith.jira.JiraClient.Transition;
import java.net.URI;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** Tells a ticket how its run ended. Every write follows a look at the ticket, so an answer is safe to repeat. */
public final class TicketAnswers {

    /** What became of the ticket's status. */
    public enum Move {
        MOVED,
        ALREADY_THERE,
        /** It waits for approval, or someone has closed it. */
        KEPT,
        NO_TRANSITION
    }

    /**
     * The comment is on the ticket.
     *
     * @param warnings what else could not be done and its cure, for the log
     */
    public record Result(Move move, List<String> warnings) {}

    private final JiraSettings settings;
    private final JiraClient jira;
    private final Retries retries;

    public TicketAnswers(JiraSettings settings, JiraSecret secret) {
        this(settings, secret, duration -> Thread.sleep(duration.toMillis()));
    }

    TicketAnswers(JiraSettings settings, JiraSecret secret, Retries.Sleeper sleeper) {
        this.settings = settings;
        this.jira = new JiraClient(settings, secret);
        this.retries = new Retries(sleeper, new Random());
    }

    /**
     * Comments, unless the ticket has a comment for {@code answerId}, and then moves the ticket.
     *
     * @throws JiraException when the comment or an offered transition is refused, or Jira stays out of reach
     */
    public Result answer(String ticket, String answerId, Report report, URI executionLink) {
        TicketKey key = new TicketKey(ticket);
        List<String> warnings = new ArrayList<>(
                comment(key, answerId, report, new AnswerComment(settings, report, executionLink, false)));
        JiraSettings.Statuses statuses = settings.statuses();
        String target = report.outcome().executed() ? statuses.executed() : statuses.notExecuted();
        return result(key, target, retries.get(() -> move(key, target)), warnings);
    }

    /** Whether the ticket lacks this answer, and no later run or person has settled it. */
    public boolean awaits(String ticket, String answerId) {
        TicketKey key = new TicketKey(ticket);
        JiraSettings.Statuses statuses = settings.statuses();
        TicketStatus status = retries.get(() -> jira.status(key));
        return (status.is(statuses.open()) || status.is(statuses.awaitingApproval()))
                && !retries.get(() -> jira.hasComment(key, answerId));
    }

    private static Result result(TicketKey key, String target, Move move, List<String> warnings) {
        if (move == Move.NO_TRANSITION) {
            // The stack's alarm knows this by its first words.
            warnings.add(
                    "Cannot move " + key + " to " + target
                            + " because Jira offers no transition to that status. Add one to the workflow, and give Gluesmith's account the Transition Issues permission.");
        }
        return new Result(move, List.copyOf(warnings));
    }

    /** Like {@link #answer}, for a ticket that waits for approval and so keeps its status. */
    public Result showPlan(String ticket, String answerId, Report report, URI executionLink) {
        return new Result(
                Move.KEPT,
                comment(
                        new TicketKey(ticket),
                        answerId,
                        report,
                        new AnswerComment(settings, report, executionLink, true)));
    }

    /**
     * Like {@link #showPlan}, for a ticket whose approval does not hold. It must leave Open to be approved again, so it
     * goes back to waiting, or to Not Executed where the workflow has no way back.
     */
    public Result askAgain(String ticket, String answerId, Report report, URI executionLink) {
        TicketKey key = new TicketKey(ticket);
        List<String> warnings = new ArrayList<>(
                showPlan(ticket, answerId, report, executionLink).warnings());
        JiraSettings.Statuses statuses = settings.statuses();
        Move move = retries.get(() -> {
            if (!jira.status(key).is(statuses.open())) {
                return Move.KEPT;
            }
            boolean mayWait = !statuses.awaitingApproval().equalsIgnoreCase(statuses.open())
                    && jira.transitions(key).stream()
                            .anyMatch(offered -> offered.target().is(statuses.awaitingApproval()));
            return move(key, mayWait ? statuses.awaitingApproval() : statuses.notExecuted());
        });
        return result(key, statuses.notExecuted(), move, warnings);
    }

    /** Returns what could not be done. */
    private List<String> comment(TicketKey key, String answerId, Report report, AnswerComment comment) {
        List<String> warnings = new ArrayList<>();
        if (!retries.get(() -> jira.hasComment(key, answerId))) {
            CommentBody document = comment.inFull().orElseGet(() -> {
                String fileName = "gluesmith-report-" + Digest.of(answerId) + ".txt";
                Optional<String> refusal = attach(key, fileName, ReportText.of(report));
                refusal.ifPresent(warnings::add);
                return comment.summary(refusal.map(why -> "The full report is missing: " + why)
                        .orElse("The full report is attached as " + fileName + "."));
            });
            retries.run(() -> {
                if (!jira.hasComment(key, answerId)) {
                    jira.addComment(key, answerId, comment.awaitsApproval(), document);
                }
            });
        }
        return warnings;
    }

    /** Returns why it failed, if it did: the comment matters more than the file, and goes on without it. */
    private Optional<String> attach(TicketKey ticket, String fileName, String text) {
        try {
            retries.run(() -> {
                if (!jira.attachmentNames(ticket).contains(fileName)) {
                    jira.attach(ticket, fileName, text);
                }
            });
            return Optional.empty();
        } catch (JiraException e) {
            if (!e.retryAfter().isZero()) {
                throw e;
            }
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    /** Several transitions may lead to one status, and some ask for fields that only a person can fill. */
    private Move move(TicketKey ticket, String target) {
        TicketStatus status = jira.status(ticket);
        if (status.is(target)) {
            return Move.ALREADY_THERE;
        }
        Iterator<Transition> offered = jira.transitions(ticket).stream()
                .filter(transition -> transition.target().is(target))
                .iterator();
        while (offered.hasNext()) {
            try {
                jira.apply(ticket, offered.next());
                return Move.MOVED;
            } catch (JiraException e) {
                // Jira calls a transition invalid when someone else has just made it.
                if (!e.retryable() && jira.status(ticket).is(target)) {
                    return Move.ALREADY_THERE;
                }
                if (e.retryable() || !offered.hasNext()) {
                    throw e;
                }
            }
        }
        return status.isDone() ? Move.KEPT : Move.NO_TRANSITION;
    }
}
