package io.gluesmith.sandbox.jira;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.gluesmith.sandbox.jira.Ticket.Attachment;
import io.gluesmith.sandbox.jira.Ticket.Comment;
import io.gluesmith.sandbox.jira.Ticket.Status;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The tickets and their workflow. Every change fires a webhook, whoever made it. Callers hold this object's lock. */
final class Project {

    /** One with a screen asks for a resolution. */
    record Transition(String id, String button, Status target, boolean hasScreen) {}

    private final List<Transition> workflow = new ArrayList<>(List.of(
            new Transition("11", "Run again", Status.OPEN, false),
            new Transition("15", "Resolve", Status.EXECUTED, true),
            new Transition("21", "Mark as done", Status.EXECUTED, false),
            new Transition("31", "Turn down", Status.NOT_EXECUTED, false),
            new Transition("41", "Ask for approval", Status.WAITING, false)));

    private final Map<String, Ticket> tickets = new LinkedHashMap<>();
    private final Payloads payloads;
    private final Webhooks webhooks;
    private final Clock clock;
    private long lastId = 10_000;
    boolean mayTransition = true;
    boolean serviceManagement;
    /** Cloud dates a new ticket's status category a little after the ticket itself. */
    Duration categoryLag = Duration.ofMillis(300);
    /** Whether Automation rules send the tickets, in place of a webhook. */
    boolean byRule;

    Project(Payloads payloads, Webhooks webhooks, Clock clock) {
        this.payloads = payloads;
        this.webhooks = webhooks;
        this.clock = clock;
    }

    Optional<Ticket> find(String key) {
        return Optional.ofNullable(tickets.get(key));
    }

    Collection<Ticket> tickets() {
        return tickets.values();
    }

    /** It starts in the status that its fields name, as in an import or another workflow. */
    Ticket file(ObjectNode fields) {
        Ticket ticket = new Ticket(++lastId, JiraStandIn.PROJECT + "-" + (tickets.size() + 1), fields, clock.instant());
        ticket.status = Stream.of(Status.values())
                .filter(status -> status.label.equals(fields.at("/status/name").asText()))
                .findFirst()
                .orElse(Status.OPEN);
        ticket.categoryChanged = ticket.created.plus(categoryLag);
        tickets.put(ticket.key, ticket);
        announce(ticket, payloads.created(ticket), true);
        return ticket;
    }

    Comment comment(Ticket ticket, JsonNode body, JsonNode properties) {
        ticket.updated = clock.instant();
        Comment comment = new Comment(++lastId, ticket.updated, body, properties);
        ticket.comments.add(comment);
        announce(ticket, payloads.commented(ticket, comment), false);
        return comment;
    }

    Attachment attach(Ticket ticket, String fileName, String content) {
        ticket.updated = clock.instant();
        Attachment attachment = new Attachment(++lastId, ticket.updated, fileName, content);
        ticket.attachments.add(attachment);
        record(ticket, List.of(payloads.attached(attachment)), "issue_updated");
        return attachment;
    }

    List<Transition> transitionsOf(Ticket ticket) {
        return workflow.stream()
                .filter(transition ->
                        mayTransition && ticket.status != Status.CLOSED && ticket.status != transition.target())
                .toList();
    }

    void removeTransitionTo(String status) {
        if (!workflow.removeIf(transition -> transition.target().label.equals(status))) {
            throw new IllegalArgumentException("The workflow has no transition to " + status);
        }
    }

    void edit(Ticket ticket, String fieldId, String text) {
        ObjectNode item = payloads.edited(fieldId, ticket.fields.path(fieldId).textValue(), text);
        ticket.fields.put(fieldId, text);
        ticket.updated = clock.instant();
        record(ticket, List.of(item), "issue_updated");
    }

    void move(Ticket ticket, Status target) {
        record(ticket, List.of(setStatus(ticket, target)), "issue_generic");
    }

    /** Whoever moves a ticket chooses its status in the new workflow, and no transition's condition applies. */
    void retype(Ticket ticket, Status target) {
        List<ObjectNode> items = new ArrayList<>(payloads.retyped());
        items.add(setStatus(ticket, target));
        record(ticket, items, "issue_moved");
    }

    private ObjectNode setStatus(Ticket ticket, Status target) {
        Status previous = ticket.status;
        ticket.status = target;
        ticket.updated = clock.instant();
        if (!previous.category.equals(target.category)) {
            ticket.categoryChanged = ticket.updated;
        }
        return payloads.statusChanged(previous, target);
    }

    private void record(Ticket ticket, List<ObjectNode> items, String kind) {
        Ticket.Change change = new Ticket.Change(++lastId, ticket.updated, items);
        ticket.changelog.add(change);
        announce(
                ticket,
                payloads.changed(ticket, change, kind),
                ticket.status == Status.OPEN && !kind.equals("issue_updated"));
    }

    /** The rules fire for a new ticket and for one that comes to be Open, and send only the ticket. */
    private void announce(Ticket ticket, ObjectNode event, boolean firesRule) {
        if (!byRule) {
            webhooks.send(event);
        } else if (firesRule) {
            webhooks.send(Payloads.object().set("issue", payloads.issue(ticket)));
        }
    }
}
