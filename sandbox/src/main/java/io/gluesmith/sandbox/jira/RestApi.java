package io.gluesmith.sandbox.jira;

import static io.gluesmith.sandbox.jira.Payloads.array;
import static io.gluesmith.sandbox.jira.Payloads.object;
import static java.util.Comparator.comparing;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.gluesmith.jira.JiraSettings.Edition;
import io.gluesmith.sandbox.jira.Project.Transition;
import io.gluesmith.sandbox.jira.Ticket.Comment;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Jira's REST resources, for a caller who has been let in. */
final class RestApi {
    static final HttpReply NO_SUCH_TICKET =
            HttpReply.error(404, "Issue does not exist or you do not have permission to see it.");

    private static final HttpReply NO_SUCH_RESOURCE = HttpReply.error(404, "No resource matches the request.");
    private static final Pattern ROUTE = Pattern.compile("/rest/api/(?<version>[23])/(?<resource>.+)");
    private static final Pattern OF_TICKET = Pattern.compile("issue/(?<key>[^/]+)(?<part>/.+|)");
    private static final Pattern FILE_PART =
            Pattern.compile("(?s)name=\"file\"; filename=\"(?<name>[^\"]+)\".*?\r\n\r\n(?<content>.*)\r\n");
    private static final int COMMENT_LIMIT = 32_767;
    private static final int ATTACHMENT_LIMIT = 10 * 1024 * 1024;
    /** Jira may return fewer than were asked for. */
    private static final int PAGE_LIMIT = 50;

    private final ObjectMapper mapper = new ObjectMapper();
    private final boolean cloud;
    private final Project project;
    private final Payloads payloads;

    RestApi(Edition edition, Project project, Payloads payloads) {
        this.cloud = edition == Edition.CLOUD;
        this.project = project;
        this.payloads = payloads;
    }

    HttpReply serve(JiraRequest request) {
        Matcher route = ROUTE.matcher(request.path());
        if (!route.matches() || (!cloud && route.group("version").equals("3"))) {
            return NO_SUCH_RESOURCE;
        }
        if (request.method().equals("POST")
                && !request.path().endsWith("/attachments")
                && !request.header("Content-Type").startsWith("application/json")) {
            return HttpReply.error(415, "Send Content-Type: application/json.");
        }
        try {
            Matcher ofTicket = OF_TICKET.matcher(route.group("resource"));
            if (!ofTicket.matches()) {
                return serveSite(request, route.group("resource"));
            }
            Optional<Ticket> ticket = project.find(ofTicket.group("key"));
            return ticket.isEmpty() ? NO_SUCH_TICKET : serveTicket(request, ticket.get(), ofTicket.group("part"));
        } catch (JsonProcessingException e) {
            return HttpReply.error(400, "There was an error parsing JSON. Check that your request body is valid.");
        } catch (NumberFormatException e) {
            return HttpReply.error(400, "startAt and maxResults must be numbers.");
        }
    }

    private HttpReply serveSite(JiraRequest request, String resource) throws JsonProcessingException {
        return switch (request.method() + " " + resource) {
            case "GET field" -> HttpReply.json(200, payloads.fields());
            // The token has the scopes that the docs ask for, and read:jira-user is not among them.
            case "GET myself" ->
                cloud
                        ? HttpReply.error(401, "Unauthorized; scope does not match")
                        : HttpReply.json(200, payloads.user());
            case "GET mypermissions" -> permissions(request);
            case "GET project/" + JiraStandIn.PROJECT ->
                HttpReply.json(
                        200,
                        object().put("key", JiraStandIn.PROJECT)
                                .put("name", "Data")
                                .put("projectTypeKey", project.serviceManagement ? "service_desk" : "software"));
            case "GET project/" + JiraStandIn.PROJECT + "/statuses" -> statuses();
            case "POST issue" -> file(mapper.readTree(request.body()));
            case "POST comment/list" -> cloud ? commentsById(request) : NO_SUCH_RESOURCE;
            default -> NO_SUCH_RESOURCE;
        };
    }

    private HttpReply serveTicket(JiraRequest request, Ticket ticket, String part) throws JsonProcessingException {
        return switch (request.method() + " " + part) {
            case "GET " -> issue(request, ticket);
            case "GET /changelog" -> cloud ? changelog(request, ticket) : NO_SUCH_RESOURCE;
            case "GET /comment" -> comments(request, ticket);
            case "POST /comment" -> addComment(request, ticket);
            case "GET /transitions" -> transitions(ticket);
            case "POST /transitions" -> transition(ticket, mapper.readTree(request.body()));
            case "POST /attachments" -> attach(request, ticket);
            default -> NO_SUCH_RESOURCE;
        };
    }

    private HttpReply permissions(JiraRequest request) {
        String asked = request.query().get("permissions");
        if (asked == null) {
            return HttpReply.error(400, "The 'permissions' query parameter is required.");
        }
        ObjectNode held = object();
        Stream.of(asked.split(","))
                .forEach(key -> held.putObject(key)
                        .put("key", key)
                        .put("havePermission", project.mayTransition || !key.equals("TRANSITION_ISSUES")));
        return HttpReply.json(200, object().set("permissions", held));
    }

    private static HttpReply statuses() {
        ObjectNode issueType = object().put("id", "10002").put("name", "Task").put("subtask", false);
        issueType.set("statuses", array(Stream.of(Ticket.Status.values()).map(Payloads::status)));
        return HttpReply.json(200, array(Stream.of(issueType)));
    }

    private HttpReply file(JsonNode body) {
        if (!(body.path("fields") instanceof ObjectNode fields)) {
            return HttpReply.error(400, "The body needs an object named fields.");
        }
        if (!fields.at("/project/key").asText(JiraStandIn.PROJECT).equals(JiraStandIn.PROJECT)) {
            return HttpReply.fieldError("project", "Specify a valid project ID or key");
        }
        Ticket ticket = project.file(fields);
        return HttpReply.json(201, object().put("id", Long.toString(ticket.id)).put("key", ticket.key));
    }

    private HttpReply issue(JiraRequest request, Ticket ticket) {
        ObjectNode issue = payloads.issue(ticket);
        String wanted = request.query().get("fields");
        if (wanted != null) {
            issue.withObjectProperty("fields").retain(wanted.split(","));
        }
        if (request.query().getOrDefault("expand", "").contains("changelog")) {
            // Cloud gives only the latest, newest first.
            Stream<Ticket.Change> changes = cloud
                    ? ticket.changelog.stream()
                            .sorted(comparing(Ticket.Change::id).reversed())
                            .limit(100)
                    : ticket.changelog.stream();
            ArrayNode histories = array(changes.map(payloads::change));
            issue.putObject("changelog")
                    .put("startAt", 0)
                    .put("maxResults", histories.size())
                    .put("total", ticket.changelog.size())
                    .set("histories", histories);
        }
        return HttpReply.json(200, issue);
    }

    private HttpReply changelog(JiraRequest request, Ticket ticket) {
        int start = Integer.parseUnsignedInt(request.query().getOrDefault("startAt", "0"));
        int size = Math.min(PAGE_LIMIT, Integer.parseUnsignedInt(request.query().getOrDefault("maxResults", "100")));
        return HttpReply.json(
                200,
                object().put("startAt", start)
                        .put("maxResults", size)
                        .put("total", ticket.changelog.size())
                        .put("isLast", start + size >= ticket.changelog.size())
                        .set(
                                "values",
                                array(ticket.changelog.stream()
                                        .skip(start)
                                        .limit(size)
                                        .map(payloads::change))));
    }

    private HttpReply comments(JiraRequest request, Ticket ticket) {
        int start = Integer.parseUnsignedInt(request.query().getOrDefault("startAt", "0"));
        int size = Math.min(PAGE_LIMIT, Integer.parseUnsignedInt(request.query().getOrDefault("maxResults", "50")));
        // Cloud's specification does not promise properties here, so nothing may come to rely on them.
        boolean expand = !cloud && wantsProperties(request);
        Stream<Comment> page = ticket.comments.stream().skip(start).limit(size);
        return HttpReply.json(
                200,
                object().put("startAt", start)
                        .put("maxResults", size)
                        .put("total", ticket.comments.size())
                        .set("comments", array(page.map(expand ? this::withProperties : payloads::comment))));
    }

    private HttpReply commentsById(JiraRequest request) throws JsonProcessingException {
        List<Long> ids = mapper.readTree(request.body())
                .path("ids")
                .valueStream()
                .map(JsonNode::asLong)
                .toList();
        if (ids.isEmpty() || ids.size() > 1000) {
            return HttpReply.error(400, "Give between 1 and 1000 comment IDs.");
        }
        Stream<ObjectNode> found = project.tickets().stream()
                .flatMap(ticket -> ticket.comments.stream())
                .filter(comment -> ids.contains(comment.id()))
                .map(wantsProperties(request) ? this::withProperties : payloads::comment);
        return HttpReply.json(200, object().put("isLast", true).set("values", array(found)));
    }

    private static boolean wantsProperties(JiraRequest request) {
        return request.query().getOrDefault("expand", "").contains("properties");
    }

    private ObjectNode withProperties(Comment comment) {
        return payloads.comment(comment).set("properties", comment.properties());
    }

    private HttpReply addComment(JiraRequest request, Ticket ticket) throws JsonProcessingException {
        JsonNode comment = mapper.readTree(request.body());
        JsonNode body = comment.path("body");
        boolean adf = request.path().startsWith("/rest/api/3/");
        if (adf ? !AdfText.isValid(body) : !body.isTextual() || body.asText().isBlank()) {
            return HttpReply.fieldError("comment", "Comment body is not valid!");
        }
        if ((adf ? body.toString() : body.asText()).length() > COMMENT_LIMIT) {
            return HttpReply.fieldError(
                    "comment", "The entered text is too long. It exceeds the allowed limit of 32,767 characters.");
        }
        JsonNode properties = comment.has("properties") ? comment.path("properties") : array(Stream.empty());
        return HttpReply.json(201, payloads.comment(project.comment(ticket, body, properties)));
    }

    private HttpReply transitions(Ticket ticket) {
        Stream<ObjectNode> offered = project.transitionsOf(ticket).stream()
                .map(transition -> object().put("id", transition.id())
                        .put("name", transition.button())
                        .set("to", Payloads.status(transition.target())));
        return HttpReply.json(200, object().set("transitions", array(offered)));
    }

    /** A comment sent with the transition is dropped without a word, as it is by a transition with no screen. */
    private HttpReply transition(Ticket ticket, JsonNode body) {
        String id = body.at("/transition/id").asText();
        Optional<Transition> transition = project.transitionsOf(ticket).stream()
                .filter(offered -> offered.id().equals(id))
                .findFirst();
        if (transition.isEmpty()) {
            return HttpReply.error(400, "Transition id '" + id + "' is not valid for this issue.");
        }
        if (transition.get().hasScreen() && !body.path("fields").has("resolution")) {
            return HttpReply.fieldError("resolution", "Resolution is required.");
        }
        project.move(ticket, transition.get().target());
        return HttpReply.NO_CONTENT;
    }

    private HttpReply attach(JiraRequest request, Ticket ticket) {
        if (!request.header("X-Atlassian-Token").equals("no-check")) {
            return HttpReply.text(403, "XSRF check failed");
        }
        String boundary = "--" + request.header("Content-Type").replaceFirst("^multipart/form-data; *boundary=", "");
        String[] parts = request.body().split(Pattern.quote(boundary));
        Matcher file = FILE_PART.matcher(parts.length > 2 ? parts[1] : "");
        if (!file.find()) {
            return HttpReply.error(400, "The request has no multipart part named file.");
        }
        if (file.group("content").length() > ATTACHMENT_LIMIT) {
            return HttpReply.error(413, "The file is larger than the maximum attachment size.");
        }
        Ticket.Attachment attachment = project.attach(ticket, file.group("name"), file.group("content"));
        return HttpReply.json(200, array(Stream.of(Payloads.attachment(attachment))));
    }
}
