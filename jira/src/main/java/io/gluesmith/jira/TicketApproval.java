package io.gluesmith.jira;

/** What Jira's own records say of a ticket's approval. Each reason completes "It did not run, because". */
public sealed interface TicketApproval {
    /** Someone has approved the plan that the answer with this id showed. */
    record Given(String answerId) implements TicketApproval {}

    /** Nobody has tried to approve the ticket as it stands. */
    record Absent(String reason) implements TicketApproval {}

    /** The ticket is in Open, and what put it there cannot be taken for an approval. */
    record Doubtful(String reason) implements TicketApproval {}
}
