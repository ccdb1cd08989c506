package io.gluesmith.sandbox.jira;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** One ticket's state. Only {@link Project} changes it. */
final class Ticket {

    enum Status {
        OPEN("1", "Open", "new"),
        WAITING("10003", "Waiting for approval", "indeterminate"),
        EXECUTED("10001", "Executed", "done"),
        NOT_EXECUTED("10002", "Not Executed", "done"),
        CLOSED("6", "Closed", "done");

        final String id;
        final String label;
        final String category;

        Status(String id, String label, String category) {
            this.id = id;
            this.label = label;
            this.category = category;
        }
    }

    /** {@code body} is an ADF document or a string of wiki markup. */
    record Comment(long id, Instant created, JsonNode body, JsonNode properties) {
        String text() {
            String text = body.isTextual() ? WikiText.plain(body.asText()) : AdfText.plain(body);
            return text.replaceAll("[\\p{Cc}&&[^\\n]]", "?");
        }
    }

    record Attachment(long id, Instant created, String fileName, String content) {}

    /** An entry of the changelog. */
    record Change(long id, Instant created, List<ObjectNode> items) {}

    final long id;
    final String key;
    final ObjectNode fields;
    final Instant created;
    final List<Comment> comments = new ArrayList<>();
    final List<Attachment> attachments = new ArrayList<>();
    final List<Change> changelog = new ArrayList<>();
    Status status = Status.OPEN;
    Instant updated;
    Instant categoryChanged;

    Ticket(long id, String key, ObjectNode fields, Instant created) {
        this.id = id;
        this.key = key;
        this.fields = fields;
        this.created = created;
        this.updated = created;
        this.categoryChanged = created;
    }
}
