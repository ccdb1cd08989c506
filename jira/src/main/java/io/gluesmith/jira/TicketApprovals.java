package io.gluesmith.jira;

import java.util.Random;

/** Asks Jira whether a ticket is approved. A delivery's word is not taken for that, since it may be late or repeated. */
public final class TicketApprovals {
    private final JiraSettings settings;
    private final JiraClient jira;
    private final Retries retries;

    public TicketApprovals(JiraSettings settings, JiraSecret secret) {
        this.settings = settings;
        this.jira = new JiraClient(settings, secret);
        this.retries = new Retries(duration -> Thread.sleep(duration.toMillis()), new Random());
    }

    /** Whatever keeps Jira from answering is a doubt. */
    public TicketApproval of(String ticket) {
        TicketKey key = new TicketKey(ticket);
        try {
            return retries.get(() -> new TicketHistory(jira.status(key), jira.changelog(key), jira.plans(key)))
                    .approval(settings.statuses());
        } catch (JiraException e) {
            return new TicketApproval.Doubtful("its approval could not be checked. " + e.getMessage());
        }
    }
}
