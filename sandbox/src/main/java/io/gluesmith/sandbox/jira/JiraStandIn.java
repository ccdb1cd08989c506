package io.gluesmith.sandbox.jira;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.gluesmith.jira.JiraSettings;
import io.gluesmith.jira.JiraSettings.Edition;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A Jira on loopback with one project. The methods here are what a person would do in its pages, or a test's levers. */
public final class JiraStandIn implements AutoCloseable {
    public static final String PROJECT = "DATA";
    public static final String ENVIRONMENT_FIELD = "customfield_10101";
    public static final String REGION_FIELD = "customfield_10102";
    public static final String SCHEMA_FIELD = "customfield_10103";
    public static final String ENGINE_FIELD = "customfield_10104";
    public static final String DRY_RUN_FIELD = "customfield_10105";
    public static final String EMAIL = "sandbox@example.com";
    public static final String TOKEN = "sandbox-token";
    public static final String WEBHOOK_SECRET = "sandbox-webhook-secret";

    /** What Jira lets an expired token see: nothing, so that a ticket is a 404, or everything, with a 200. */
    public enum AnonymousAccess {
        NONE,
        BROWSE
    }

    public record Attachment(String fileName, String content) {}

    private final Edition edition;
    private final Server server;
    private final Webhooks webhooks;
    private final Project project;
    private final Site site;

    private JiraStandIn(Edition edition, int port) {
        Payloads payloads = new Payloads(edition);
        this.edition = edition;

        this.webhooks = new Webhooks();
        this.project = new Project(payloads, webhooks, Clock.systemUTC());
        this.site = new Site(authorization(), project, new RestApi(edition, project, payloads));
        this.server = new Server(port, site::serve);
    }

    /** Starts on a free port. */
    public static JiraStandIn start(Edition edition) {
        return start(edition, 0);
    }

    public static JiraStandIn start(Edition edition, int port) {
        return new JiraStandIn(edition, port);
    }

    public URI url() {
        return server.url();
    }

    /** The settings that point Gluesmith here, with {@link #secretJson} stored as {@code gluesmith/jira}. */
    public JiraSettings settings() {
        return new JiraSettings(
                url(),
                edition,
                "gluesmith/jira",
                PROJECT,
                new JiraSettings.Fields(
                        ENVIRONMENT_FIELD,
                        REGION_FIELD,
                        SCHEMA_FIELD,
                        Optional.of(ENGINE_FIELD),
                        Optional.of(DRY_RUN_FIELD)),
                JiraSettings.Statuses.DEFAULT);
    }

    public String secretJson() {
        return Payloads.object()
                .put("email", EMAIL)
                .put("token", TOKEN)
                .put("webhookSecret", WEBHOOK_SECRET)
                .toString();
    }

    /** The one Authorization header that the REST API accepts. */
    public String authorization() {
        return switch (edition) {
            case CLOUD -> "Basic " + Base64.getEncoder().encodeToString((EMAIL + ":" + TOKEN).getBytes(UTF_8));
            case DATA_CENTER -> "Bearer " + TOKEN;
        };
    }

    /** Returns the new ticket's key. Environment and region are select fields, and schema is text. */
    public String fileTicket(String environment, String region, String schema) {
        return fileTicket(Map.of(
                ENVIRONMENT_FIELD, Map.of("value", environment),
                REGION_FIELD, Map.of("value", region),
                SCHEMA_FIELD, schema));
    }

    /** Files a ticket with any fields, by id. The values are strings, lists and maps, as their JSON would be. */
    public String fileTicket(Map<String, ?> fields) {
        ObjectNode json = new ObjectMapper().valueToTree(fields);
        synchronized (project) {
            return project.file(json).key;
        }
    }

    public void reopen(String key) {
        synchronized (project) {
            project.move(ticket(key), Ticket.Status.OPEN);
        }
    }

    public void askForApproval(String key) {
        synchronized (project) {
            project.move(ticket(key), Ticket.Status.WAITING);
        }
    }

    /** Moves the ticket to another type, and chooses Open as its status there. */
    public void retypeIntoOpen(String key) {
        synchronized (project) {
            project.retype(ticket(key), Ticket.Status.OPEN);
        }
    }

    public void edit(String key, String fieldId, String text) {
        synchronized (project) {
            project.edit(ticket(key), fieldId, text);
        }
    }

    /** Has Automation rules send the tickets, in place of the webhook. */
    public void useRules(boolean on) {
        synchronized (project) {
            project.byRule = on;
        }
    }

    /** Sets how long after a new ticket Cloud dates its status category. */
    public void lagCategoryDate(Duration lag) {
        synchronized (project) {
            project.categoryLag = lag;
        }
    }

    /** Puts the ticket in Closed, from which the workflow offers no transition. */
    public void closeTicket(String key) {
        synchronized (project) {
            project.move(ticket(key), Ticket.Status.CLOSED);
        }
    }

    public void addComment(String key, String wikiMarkup) {
        synchronized (project) {
            project.comment(ticket(key), TextNode.valueOf(wikiMarkup), Payloads.array(Stream.empty()));
        }
    }

    public String status(String key) {
        synchronized (project) {
            return ticket(key).status.label;
        }
    }

    /** The ticket's comments, oldest first, as plain text that is fit for a terminal. */
    public List<String> comments(String key) {
        synchronized (project) {
            return ticket(key).comments.stream().map(Ticket.Comment::text).toList();
        }
    }

    public List<Attachment> attachments(String key) {
        synchronized (project) {
            return ticket(key).attachments.stream()
                    .map(attachment -> new Attachment(attachment.fileName(), attachment.content()))
                    .toList();
        }
    }

    public void removeTransitionTo(String status) {
        synchronized (project) {
            project.removeTransitionTo(status);
        }
    }

    /** Gives or takes the account's Transition Issues permission. */
    public void allowTransitions(boolean allowed) {
        synchronized (project) {
            project.mayTransition = allowed;
        }
    }

    public void makeServiceManagement(boolean on) {
        synchronized (project) {
            project.serviceManagement = on;
        }
    }

    /** The comments that a customer of Service Management sees. */
    public List<String> publicComments(String key) {
        synchronized (project) {
            return ticket(key).comments.stream()
                    .filter(comment -> comment.properties()
                            .valueStream()
                            .noneMatch(property -> property.path("key").asText().equals("sd.public.comment")
                                    && property.at("/value/internal").asBoolean()))
                    .map(Ticket.Comment::text)
                    .toList();
        }
    }

    public void expireToken(AnonymousAccess access) {
        site.expireToken(access);
    }

    /** Events before this call go nowhere. */
    public void sendWebhooksTo(URI receiver) {
        webhooks.sendTo(receiver);
    }

    /** Waits until every event so far has been delivered, and returns all attempts, oldest first. */
    public List<WebhookDelivery> deliveries() {
        return webhooks.deliveries();
    }

    /** Sends the same bytes again and waits for the reply. */
    public WebhookDelivery redeliver(WebhookDelivery delivery) {
        return webhooks.redeliver(delivery);
    }

    public List<JiraRequest> requests() {
        return server.requests();
    }

    /** Puts a hook in front of every request, in place of any earlier one. It may block, or call this object. */
    public void intercept(Function<JiraRequest, HookDecision> hook) {
        server.intercept(hook);
    }

    private Ticket ticket(String key) {
        return project.find(key).orElseThrow(() -> new IllegalArgumentException("There is no ticket " + key));
    }

    @Override
    public void close() {
        server.close();
        webhooks.close();
    }
}
