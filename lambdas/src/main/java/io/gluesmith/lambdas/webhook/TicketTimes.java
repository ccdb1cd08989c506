package io.gluesmith.lambdas.webhook;

import com.fasterxml.jackson.databind.JsonNode;
import io.gluesmith.jira.JiraTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * When things happened to a ticket, as far as its fields say.
 *
 * @param categoryChanged when it last moved between To Do, In Progress and Done
 * @param answered when Gluesmith last commented or attached a report
 */
record TicketTimes(
        Optional<Instant> created,
        Optional<Instant> updated,
        Optional<Instant> categoryChanged,
        Optional<Instant> answered) {
    /** Jira reads its clock once for a comment and again for the ticket. */
    private static final Duration SAME_WRITE = Duration.ofSeconds(1);

    static TicketTimes of(JsonNode fields) {
        Stream<JsonNode> comments = fields.at("/comment/comments")
                .valueStream()
                .filter(comment -> comment.path("body").toString().contains("Open the Gluesmith execution"));
        Stream<JsonNode> attachments = fields.path("attachment")
                .valueStream()
                .filter(attachment -> attachment.path("filename").asText().startsWith("gluesmith-report-"));
        return new TicketTimes(
                JiraTime.of(fields.path("created")),
                JiraTime.of(fields.path("updated")),
                JiraTime.of(fields.path("statuscategorychangedate")),
                Stream.concat(comments, attachments)
                        .flatMap(ours -> JiraTime.of(ours.path("created")).stream())
                        .max(Comparator.naturalOrder()));
    }

    boolean lastUpdateIsOurs() {
        return updated.isPresent()
                && answered.isPresent()
                && !updated.get().isAfter(answered.get().plus(SAME_WRITE));
    }
}
