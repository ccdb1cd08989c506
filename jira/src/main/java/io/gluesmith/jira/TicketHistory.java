package io.gluesmith.jira;

import static java.util.Comparator.comparing;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What has happened to a ticket. All its times are by Jira's clock, and only their order counts.
 *
 * @param plans the answers that showed a plan for approval
 */
record TicketHistory(TicketStatus status, List<Entry> changelog, List<Plan> plans) {
    record Entry(long id, Instant time, TicketChange change) {}

    record Plan(String answerId, Instant posted) {}

    /** An approval is the transition that left the ticket in Open, and it is for the last plan before that. */
    TicketApproval approval(JiraSettings.Statuses statuses) {
        String open = statuses.openInWords();
        if (!status.is(statuses.open())) {
            return new TicketApproval.Absent("it is not in " + open + ".");
        }
        Optional<Entry> last = changelog.stream()
                .filter(entry ->
                        entry.change().changesStatus() || entry.change().isMove())
                .max(comparing(Entry::time).thenComparing(Entry::id));
        if (last.isEmpty()) {
            return new TicketApproval.Absent("Jira records no transition of it into " + open + ".");
        }
        Entry entry = last.get();
        if (entry.change().isMove()) {
            return new TicketApproval.Doubtful(
                    "it was moved to another project, type or workflow, and has not been approved since.");
        }
        if (!entry.change().enters(statuses.open(), status)) {
            return new TicketApproval.Doubtful("the last transition that Jira records did not lead to " + open + ".");
        }
        return plans.stream()
                .filter(plan -> plan.posted().isBefore(entry.time()))
                .max(comparing(Plan::posted))
                .<TicketApproval>map(plan -> new TicketApproval.Given(plan.answerId()))
                .orElse(new TicketApproval.Doubtful("no plan was on record when it entered " + open + "."));
    }
}
