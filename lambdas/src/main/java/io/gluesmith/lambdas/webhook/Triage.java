package io.gluesmith.lambdas.webhook;

import com.fasterxml.jackson.databind.JsonNode;
import io.gluesmith.core.config.Target;
import io.gluesmith.core.model.text.Digest;
import io.gluesmith.core.model.text.Json;
import io.gluesmith.core.model.text.Words;
import io.gluesmith.jira.JiraSettings;
import io.gluesmith.jira.TicketChange;
import io.gluesmith.jira.TicketKey;
import io.gluesmith.jira.TicketStatus;
import io.gluesmith.lambdas.webhook.Decision.Ignore;
import io.gluesmith.lambdas.webhook.Decision.Malformed;
import io.gluesmith.lambdas.webhook.Decision.Start;
import io.gluesmith.statemachine.ExecutionInput;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** Decides from a delivery's body alone whether it asks for a run, and names that run. */
final class Triage {
    private static final String CREATED = "jira:issue_created";
    private static final String UPDATED = "jira:issue_updated";

    /** Leaves room for the digest in an execution name's 80 characters. */
    private static final int KEY_LENGTH_IN_NAME = 60;

    /** The occasion of a ticket's first run. */
    private static final String FILED = "filed";

    /** The workflow checks the approval of any ticket for a target that needs one, whatever is asked here. */
    private enum Work {
        PLAN,
        RUN,
        RUN_IF_APPROVED
    }

    private final JiraSettings settings;
    private final List<Target> targets;

    Triage(JiraSettings settings, List<Target> targets) {
        this.settings = settings;
        this.targets = targets;
    }

    Decision decide(byte[] body) {
        JsonNode delivery;
        try {
            delivery = Json.MAPPER.readTree(body);
        } catch (IOException e) {
            return new Malformed("The body is not valid JSON.");
        }
        if (!delivery.isObject()) {
            return new Malformed("The body is not a JSON object.");
        }
        String event = delivery.path("webhookEvent").asText("");
        if (!event.isEmpty() && !event.equals(CREATED) && !event.equals(UPDATED)) {
            return new Ignore("Only a new ticket, or one moved to " + open() + ", starts a run.");
        }

        // An Automation rule's own format has the ticket as its root.
        JsonNode issue = delivery.has("issue") ? delivery.path("issue") : delivery;
        Matcher key = TicketKey.FORM.matcher(issue.path("key").asText());
        if (!key.matches()) {
            return new Malformed("The body has no ticket key, such as DATA-123, at issue.key or key.");
        }
        if (!key.group("project").equalsIgnoreCase(settings.project())) {
            return new Ignore(key.group() + " is not in the project " + settings.project() + ".");
        }
        TicketStatus status = TicketStatus.of(issue.at("/fields/status"));
        return switch (event) {
            case CREATED -> onCreation(delivery, issue, status);
            case UPDATED -> onUpdate(delivery, issue, status);
            default -> onAutomation(delivery, issue, status);
        };
    }

    /** An import creates tickets that were answered long ago. */
    private Decision onCreation(JsonNode delivery, JsonNode issue, TicketStatus status) {
        boolean ended = status.isDone()
                || status.is(settings.statuses().executed())
                || status.is(settings.statuses().notExecuted());
        if (ended && !status.is(open())) {
            return notOpen(status);
        }
        return awaitsApproval(status) ? planOnce(delivery, issue) : filed(delivery, issue);
    }

    private Decision onUpdate(JsonNode delivery, JsonNode issue, TicketStatus status) {
        TicketChange change = new TicketChange(delivery.path("changelog"));
        String id = delivery.at("/changelog/id").asText("");
        String occasion = id.isEmpty() ? "sent " + delivery.path("timestamp") : "change " + id;
        if (change.enters(open(), status)) {
            if (change.isMove()) {
                return start(delivery, issue, occasion, Work.PLAN);
            }
            boolean waited = change.leaves(settings.statuses().awaitingApproval());
            return start(delivery, issue, occasion, waited ? Work.RUN_IF_APPROVED : Work.RUN);
        }
        // Whoever approves must have the plan for what the ticket asks now.
        if (awaitsApproval(status) || (status.is(open()) && needsApproval(fieldsOf(issue)))) {
            if (change.isMove() || change.edits(settings.fields().byName().values())) {
                return start(delivery, issue, occasion, Work.PLAN);
            }
            if (change.editsUnidentifiedField()) {
                return planOnce(delivery, issue);
            }
        }
        return new Ignore("The update did not move the ticket to " + open() + ".");
    }

    /**
     * A rule sends the ticket as it is now, and not why. So its run is named for the time at which the ticket became
     * open, and however broad the rule's trigger, our own answer must not move that time.
     */
    private Decision onAutomation(JsonNode delivery, JsonNode issue, TicketStatus status) {
        if (!status.isKnown()) {
            // Nothing tells a reopening from our own transition, so such a ticket runs once.
            return filed(delivery, issue);
        }
        if (!status.is(open())) {
            return awaitsApproval(status) ? planOnce(delivery, issue) : notOpen(status);
        }
        TicketTimes times = TicketTimes.of(issue.path("fields"));
        if (times.categoryChanged().isEmpty() && times.lastUpdateIsOurs()) {
            return new Ignore("The ticket's last update is Gluesmith's own answer.");
        }

        // Comments and edits leave the first alone, but only Cloud has it.
        Optional<Instant> opened = times.categoryChanged().or(times::updated);
        return opened.isEmpty() || opened.equals(times.created())
                ? filed(delivery, issue)
                : start(delivery, issue, "opened " + opened.get(), Work.RUN);
    }

    private Decision filed(JsonNode delivery, JsonNode issue) {
        return needsApproval(fieldsOf(issue)) ? planOnce(delivery, issue) : start(delivery, issue, FILED, Work.RUN);
    }

    /** Its occasion is the request itself, so a ticket gets one such plan for each thing that it asks. */
    private Decision planOnce(JsonNode delivery, JsonNode issue) {
        TicketFields fields = fieldsOf(issue);
        return start(
                delivery, issue, "plan" + List.of(fields.environment(), fields.region(), fields.schema()), Work.PLAN);
    }

    private Decision start(JsonNode delivery, JsonNode issue, String occasion, Work work) {
        String key = issue.path("key").asText();
        TicketFields fields = fieldsOf(issue);
        if (fields.asksForNothing()) {
            return new Ignore(key + " has no environment, region or schema, so it is no request for Gluesmith.");
        }
        boolean onlyPlan = work == Work.PLAN;
        return new Start(
                key.substring(0, Math.min(key.length(), KEY_LENGTH_IN_NAME)) + "-"
                        + Digest.of(key, issue.path("id").asText(), occasion),
                new ExecutionInput(
                        fields.environment(),
                        fields.region(),
                        fields.schema(),
                        List.of(),
                        Optional.of(key),
                        fields.engine(),
                        onlyPlan || fields.problem().isPresent() ? Optional.of("true") : fields.dryRun(),
                        nameOf(delivery.path("user")).or(() -> nameOf(issue.at("/fields/reporter"))),
                        Optional.empty(),
                        onlyPlan,
                        work == Work.RUN_IF_APPROVED,
                        fields.problem()));
    }

    private TicketFields fieldsOf(JsonNode issue) {
        return new TicketFields(issue.path("fields"), settings.fields());
    }

    /** A ticket that names no region could be for any of its environment's targets. */
    private boolean needsApproval(TicketFields fields) {
        return targets.stream()
                .anyMatch(target -> target.sync().needsApproval()
                        && fields.environment()
                                .filter(target.environment()::equalsIgnoreCase)
                                .isPresent()
                        && fields.region()
                                .map(target.region().id()::equalsIgnoreCase)
                                .orElse(true));
    }

    private static Optional<String> nameOf(JsonNode user) {
        return Stream.of("displayName", "name", "accountId")
                .flatMap(field -> FieldText.of(user.path(field)).stream())
                .findFirst();
    }

    private boolean awaitsApproval(TicketStatus status) {
        return status.is(settings.statuses().awaitingApproval()) && !status.is(open());
    }

    private Ignore notOpen(TicketStatus status) {
        return new Ignore("The ticket is " + Words.excerpt(status.name()) + ", not " + open() + ".");
    }

    private String open() {
        return settings.statuses().open();
    }
}
