package io.gluesmith.sandbox.jira;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.gluesmith.jira.JiraSettings.Edition;
import io.gluesmith.sandbox.jira.Ticket.Attachment;
import io.gluesmith.sandbox.jira.Ticket.Comment;
import io.gluesmith.sandbox.jira.Ticket.Status;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The JSON that an edition of Jira writes, in replies and in webhooks. */
final class Payloads {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSZ", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private final boolean cloud;

    Payloads(Edition edition) {
        this.cloud = edition == Edition.CLOUD;
    }

    static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    static ArrayNode array(Stream<ObjectNode> items) {
        return JsonNodeFactory.instance.arrayNode().addAll(items.toList());
    }

    ObjectNode issue(Ticket ticket) {
        ObjectNode fields = object().putNull(JiraStandIn.ENVIRONMENT_FIELD)
                .putNull(JiraStandIn.REGION_FIELD)
                .putNull(JiraStandIn.SCHEMA_FIELD)
                .putNull(JiraStandIn.ENGINE_FIELD)
                .putNull(JiraStandIn.DRY_RUN_FIELD)
                // Jira's built-in field, which has nothing to do with the custom one.
                .putNull("environment");
        fields.setAll(ticket.fields);
        fields.putObject("project").put("id", "10000").put("key", JiraStandIn.PROJECT);
        fields.set("status", status(ticket.status));
        fields.put("created", time(ticket.created)).put("updated", time(ticket.updated));
        fields.set("attachment", array(ticket.attachments.stream().map(Payloads::attachment)));
        if (cloud) {
            fields.put("statuscategorychangedate", time(ticket.categoryChanged));
        } else {
            fields.putObject("comment")
                    .set("comments", array(ticket.comments.stream().map(this::comment)));
        }
        return object().put("id", Long.toString(ticket.id))
                .put("key", ticket.key)
                .set("fields", fields);
    }

    static ObjectNode status(Status status) {
        return object().put("id", status.id)
                .put("name", status.label)
                .set("statusCategory", object().put("key", status.category));
    }

    ObjectNode comment(Comment comment) {
        ObjectNode json = object().put("id", Long.toString(comment.id())).put("created", time(comment.created()));
        json.set("author", user());
        return json.set("body", comment.body());
    }

    static ObjectNode attachment(Attachment attachment) {
        return object().put("id", Long.toString(attachment.id()))
                .put("filename", attachment.fileName())
                .put("created", time(attachment.created()));
    }

    ObjectNode user() {
        ObjectNode user = object().put("displayName", "Sandbox").put("active", true);
        return cloud
                ? user.put("accountId", "000000000000000000000001")
                : user.put("name", "sandbox").put("key", "sandbox");
    }

    ArrayNode fields() {
        return array(Stream.of(
                field("summary", "Summary"),
                field("environment", "Environment"),
                field(JiraStandIn.ENVIRONMENT_FIELD, "Environment"),
                field(JiraStandIn.REGION_FIELD, "Region"),
                field(JiraStandIn.SCHEMA_FIELD, "Schema"),
                field(JiraStandIn.ENGINE_FIELD, "Engine"),
                field(JiraStandIn.DRY_RUN_FIELD, "Dry run")));
    }

    private static ObjectNode field(String id, String name) {
        return object().put("id", id)
                .put("name", name)
                .put("custom", id.startsWith("customfield_"))
                .set("schema", object().put("type", "string"));
    }

    ObjectNode created(Ticket ticket) {
        return event("jira:issue_created", ticket).put("issue_event_type_name", "issue_created");
    }

    /** Data Center reports a comment as an update with no changelog. */
    ObjectNode commented(Ticket ticket, Comment comment) {
        ObjectNode event = cloud
                ? event("comment_created", ticket)
                : event("jira:issue_updated", ticket).put("issue_event_type_name", "issue_commented");
        return event.set("comment", comment(comment));
    }

    ObjectNode attached(Attachment attachment) {
        return item("Attachment", "attachment", null, null, Long.toString(attachment.id()), attachment.fileName());
    }

    ObjectNode statusChanged(Status from, Status to) {
        return item("status", "status", from.id, from.label, to.id, to.label);
    }

    ObjectNode edited(String fieldId, @Nullable String from, String to) {
        String name = fields().valueStream()
                .filter(field -> field.path("id").asText().equals(fieldId)
                        && field.path("custom").asBoolean())
                .map(field -> field.path("name").asText())
                .findFirst()
                .orElse(fieldId);
        return item(name, fieldId, null, from, null, to);
    }

    /** What a move to another type records, beside any change of status. */
    List<ObjectNode> retyped() {
        return List.of(
                item("issuetype", "issuetype", "10003", "Bug", "10002", "Task"),
                item("Workflow", null, "10100", "Bug workflow", "10101", "Gluesmith workflow"));
    }

    /** Only Cloud gives a field's id, and not for every item. */
    private ObjectNode item(
            String field,
            @Nullable String fieldId,
            @Nullable String from,
            @Nullable String fromString,
            @Nullable String to,
            String toString) {
        ObjectNode item = object().put("field", field)
                .put("fieldtype", fieldId != null && fieldId.startsWith("customfield_") ? "custom" : "jira")
                .put("from", from)
                .put("fromString", fromString)
                .put("to", to)
                .put("toString", toString);
        return cloud && fieldId != null ? item.put("fieldId", fieldId) : item;
    }

    /** An entry as the REST API gives it. */
    ObjectNode change(Ticket.Change change) {
        ObjectNode json = object().put("id", Long.toString(change.id())).put("created", time(change.created()));
        json.set("author", user());
        return json.set("items", array(change.items().stream()));
    }

    ObjectNode changed(Ticket ticket, Ticket.Change change, String kind) {
        ObjectNode event = event("jira:issue_updated", ticket).put("issue_event_type_name", kind);
        return event.set("changelog", change(change).retain("id", "items"));
    }

    private ObjectNode event(String name, Ticket ticket) {
        ObjectNode event =
                object().put("timestamp", ticket.updated.toEpochMilli()).put("webhookEvent", name);
        event.set("user", user());
        return event.set("issue", issue(ticket));
    }

    private static String time(Instant instant) {
        return TIME.format(instant);
    }
}
