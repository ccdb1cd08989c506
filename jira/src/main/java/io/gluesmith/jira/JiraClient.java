package io.gluesmith.jira;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.gluesmith.jira.JiraSettings.Edition;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The REST calls that answering a ticket and checking its approval need. None is retried here, since a write may have landed unseen. */
final class JiraClient {
    /** The comment property that says which answer a comment is. It is stored on tickets, so it is fixed. */
    private static final String ANSWER_PROPERTY = "gluesmith.answer";

    /** How Service Management marks a comment that customers cannot see. */
    private static final Map<String, Object> INTERNAL =
            Map.of("key", "sd.public.comment", "value", Map.of("internal", true));

    private static final int PAGE_SIZE = 100;

    /** {@code target} is the status that it leads to, not the name on its button. */
    record Transition(String id, TicketStatus target) {}

    private final JiraHttp http;
    private final Edition edition;
    private final boolean internal;

    JiraClient(JiraSettings settings, JiraSecret secret) {
        this.http = new JiraHttp(settings, secret);
        this.edition = settings.edition();
        this.internal = settings.internalComments();
    }

    boolean hasComment(TicketKey ticket, String answerId) {
        return comments(ticket).stream()
                .anyMatch(comment -> answerOf(comment).path("id").asText().equals(answerId));
    }

    List<TicketHistory.Plan> plans(TicketKey ticket) {
        return comments(ticket).stream()
                .filter(comment -> answerOf(comment).path("plan").asBoolean())
                .map(comment -> new TicketHistory.Plan(
                        answerOf(comment).path("id").asText(), created("read the comments of " + ticket, comment)))
                .toList();
    }

    private List<JsonNode> comments(TicketKey ticket) {
        String action = "read the comments of " + ticket;
        return pages(action, "issue/" + ticket + "/comment?expand=properties&", "comments").stream()
                .flatMap(page -> withProperties(action, page).valueStream())
                .toList();
    }

    /** Cloud's expansion holds only the latest entries, and Data Center has nothing but the expansion. */
    List<TicketHistory.Entry> changelog(TicketKey ticket) {
        String action = "read the changelog of " + ticket;
        List<JsonNode> pages = edition == Edition.CLOUD
                ? pages(action, "issue/" + ticket + "/changelog?", "values")
                : List.of(expandedChangelog(action, ticket));
        return pages.stream()
                .flatMap(JsonNode::valueStream)
                .map(entry -> new TicketHistory.Entry(
                        entry.path("id").asLong(), created(action, entry), new TicketChange(entry)))
                .toList();
    }

    private JsonNode expandedChangelog(String action, TicketKey ticket) {
        JsonNode changelog = http.get(action, "issue/" + ticket + "?fields=status&expand=changelog")
                .path("changelog");
        JsonNode entries = changelog.path("histories");
        if (!entries.isArray() || entries.size() < changelog.path("total").asInt()) {
            throw JiraException.permanent(
                    action, "Jira did not send all of it", "Check jira.edition, or file a new ticket.");
        }
        return entries;
    }

    private static Instant created(String action, JsonNode entry) {
        return JiraTime.of(entry.path("created"))
                .orElseThrow(() ->
                        JiraException.permanent(action, "an entry has no time", "Check jira.url and jira.edition."));
    }

    /** The array of each page. Jira may return fewer than were asked for, so only the total marks the end. */
    private List<JsonNode> pages(String action, String path, String array) {
        List<JsonNode> pages = new ArrayList<>();
        int seen = 0;
        int total = Integer.MAX_VALUE;
        while (seen < total) {
            JsonNode page = http.get(action, path + "maxResults=" + PAGE_SIZE + "&startAt=" + seen);
            if (page.path(array).isEmpty()) {
                break;
            }
            pages.add(page.path(array));
            seen += page.path(array).size();
            total = page.path("total").asInt(total);
        }
        return pages;
    }

    /** Cloud promises properties only from comment/list, which Data Center does not have. */
    private JsonNode withProperties(String action, JsonNode comments) {
        if (edition == Edition.DATA_CENTER || comments.valueStream().allMatch(comment -> comment.has("properties"))) {
            return comments;
        }
        List<Long> ids = comments.valueStream()
                .map(comment -> comment.path("id").asLong())
                .toList();
        return http.post(action, "comment/list?expand=properties", Map.of("ids", ids))
                .path("values");
    }

    /** Missing for a comment that is not ours. */
    private static JsonNode answerOf(JsonNode comment) {
        return comment.path("properties")
                .valueStream()
                .filter(property -> property.path("key").asText().equals(ANSWER_PROPERTY))
                .map(property -> property.path("value"))
                .findFirst()
                .orElse(MissingNode.getInstance());
    }

    void addComment(TicketKey ticket, String answerId, boolean isPlan, CommentBody comment) {
        Object body = edition == Edition.CLOUD ? Adf.of(comment) : WikiMarkup.of(comment);
        Map<String, Object> answer = isPlan ? Map.of("id", answerId, "plan", true) : Map.of("id", answerId);
        Map<String, Object> property = Map.of("key", ANSWER_PROPERTY, "value", answer);
        http.post(
                "comment on " + ticket,
                "issue/" + ticket + "/comment",
                Map.of("body", body, "properties", internal ? List.of(property, INTERNAL) : List.of(property)));
    }

    List<String> attachmentNames(TicketKey ticket) {
        String action = "attach a file to " + ticket;
        JsonNode attachments =
                http.get(action, "issue/" + ticket + "?fields=attachment").at("/fields/attachment");
        if (!attachments.isArray()) {
            throw JiraException.permanent(
                    action, "the ticket has no Attachment field", "Turn attachments on for the project.");
        }
        return attachments
                .valueStream()
                .map(attachment -> attachment.path("filename").asText())
                .toList();
    }

    void attach(TicketKey ticket, String fileName, String text) {
        http.upload("attach a file to " + ticket, "issue/" + ticket + "/attachments", fileName, text);
    }

    TicketStatus status(TicketKey ticket) {
        return TicketStatus.of(http.get("read the status of " + ticket, "issue/" + ticket + "?fields=status")
                .at("/fields/status"));
    }

    List<Transition> transitions(TicketKey ticket) {
        return http.get("list the transitions of " + ticket, "issue/" + ticket + "/transitions")
                .path("transitions")
                .valueStream()
                .map(offered -> new Transition(offered.path("id").asText(), TicketStatus.of(offered.path("to"))))
                .toList();
    }

    void apply(TicketKey ticket, Transition transition) {
        http.post(
                "move " + ticket + " to " + OneLine.to(100, transition.target().name()),
                "issue/" + ticket + "/transitions",
                Map.of("transition", Map.of("id", transition.id())));
    }
}
