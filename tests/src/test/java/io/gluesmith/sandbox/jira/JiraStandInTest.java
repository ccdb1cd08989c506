package io.gluesmith.sandbox.jira;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.gluesmith.core.model.report.Outcome;
import io.gluesmith.core.model.report.Report;
import io.gluesmith.core.model.report.RunSubject;
import io.gluesmith.jira.JiraSecret;
import io.gluesmith.jira.JiraSettings.Edition;
import io.gluesmith.jira.TicketAnswers;
import io.gluesmith.lambdas.webhook.Webhook;
import io.gluesmith.lambdas.webhook.WebhookRequest;
import io.gluesmith.lambdas.webhook.WebhookResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import software.amazon.awssdk.services.sfn.SfnClient;
import software.amazon.awssdk.services.sfn.model.ExecutionAlreadyExistsException;
import software.amazon.awssdk.services.sfn.model.StartExecutionRequest;
import software.amazon.awssdk.services.sfn.model.StartExecutionResponse;

@ParameterizedClass
@EnumSource(Edition.class)
class JiraStandInTest {
    @AutoClose
    private final JiraStandIn jira;

    private final Edition edition;
    private final Executions executions = new Executions();
    private final Webhook webhook;
    private final String ticket;

    @AutoClose
    final AutoCloseable receiver;

    JiraStandInTest(Edition edition) throws IOException {
        this.edition = edition;
        jira = JiraStandIn.start(edition);
        webhook = new Webhook(jira.settings(), List.of(), () -> JiraSecret.parse(jira.secretJson()), executions, "arn");
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/jira", this::receive);
        server.start();
        receiver = () -> server.stop(0);
        jira.sendWebhooksTo(URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/jira"));
        ticket = jira.fileTicket("prod", "ap-south-1", "café");
    }

    @Test
    void aTicketRunsOnceAndAgainEachTimeItIsReopened() {
        assertThat(jira.redeliver(jira.deliveries().get(0)).reply()).contains("duplicate");
        answer("first");
        assertThat(jira.deliveries()).hasSize(4).allMatch(delivery -> delivery.status() == 200);
        assertThat(executions.inputs.values()).containsExactly("""
                {"environment":"prod","region":"ap-south-1","schema":"café","ticket":"DATA-1","requestedBy":"Sandbox"}""");

        jira.reopen(ticket);
        answer("second");
        jira.reopen(ticket);
        jira.deliveries().forEach(jira::redeliver);

        assertThat(executions.inputs).hasSize(3);
    }

    @Test
    void aRuleThatFiresOnOurOwnCommentStartsNothing() throws Exception {
        jira.removeTransitionTo("Not Executed");
        fireRule();
        assertThat(jira.deliveries()).hasSize(1);
        Set<String> started = Set.copyOf(executions.inputs.keySet());
        answer("first");

        assertThat(fireRule().statusCode()).isEqualTo(200);
        assertThat(jira.deliveries()).hasSize(2);
        assertThat(executions.inputs).containsOnlyKeys(started);
    }

    private WebhookResponse fireRule() throws Exception {
        String issue = call("/rest/api/2/issue/" + ticket, "").body();
        return webhook.handle(new WebhookRequest(
                Optional.of(Map.of("X-Gluesmith-Token", JiraStandIn.WEBHOOK_SECRET)), Optional.of(issue), false));
    }

    @Test
    void aPersonCanFileATicketAndReadItsAnswer() throws Exception {
        HttpResponse<String> filed = call("/rest/api/2/issue", "{\"fields\": {\"customfield_9\": \"kept\"}}");
        jira.addComment("DATA-2", "*Thanks*");

        assertThat(filed.statusCode()).isEqualTo(201);
        assertThat(call("/rest/api/2/issue/DATA-2", "").body()).contains("\"customfield_9\":\"kept\"");
        assertThat(call("/browse/DATA-2", "").body()).isEqualTo("DATA-2: Open\n\n--- Comment ---\nThanks\n");
    }

    @Test
    void describesItsFieldsUserAndStatuses() throws Exception {
        assertThat(call("/rest/api/2/field", "").body()).contains("customfield_10103");
        assertThat(call("/rest/api/2/myself", "").body())
                .contains(edition == Edition.CLOUD ? "scope does not match" : "displayName");
        assertThat(call("/rest/api/2/project/DATA/statuses", "").body()).contains("Not Executed");
    }

    @Test
    void refusesTheCommentsThatJiraRefuses() throws Exception {
        String tooLong = "{\"body\": \"" + "x".repeat(32_768) + "\"}";
        String emptyText = """
                {"body": {"type": "doc", "version": 1,
                  "content": [{"type": "paragraph", "content": [{"type": "text", "text": ""}]}]}}""";

        assertThat(call("/rest/api/2/issue/DATA-1/comment", tooLong).statusCode())
                .isEqualTo(400);
        assertThat(call("/rest/api/3/issue/DATA-1/comment", emptyText).statusCode())
                .isEqualTo(jira.settings().edition() == Edition.CLOUD ? 400 : 404);
        assertThat(jira.comments(ticket)).isEmpty();
    }

    private void answer(String answerId) {
        RunSubject subject = new RunSubject(Optional.empty(), Optional.empty(), Optional.empty(), List.of());
        new TicketAnswers(jira.settings(), JiraSecret.parse(jira.secretJson()))
                .answer(
                        ticket,
                        answerId,
                        Report.refused(Outcome.INVALID, subject, "No."),
                        URI.create("https://example.com"));
    }

    private HttpResponse<String> call(String path, String body) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(jira.url().resolve(path))
                .header("Authorization", jira.authorization())
                .header("Content-Type", "application/json")
                .method(body.isEmpty() ? "GET" : "POST", HttpRequest.BodyPublishers.ofString(body))
                .build();
        return HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
    }

    private void receive(HttpExchange exchange) throws IOException {
        try (exchange) {
            Map<String, String> headers = exchange.getRequestHeaders().entrySet().stream()
                    .collect(
                            toMap(Map.Entry::getKey, header -> header.getValue().get(0)));
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            WebhookResponse response =
                    webhook.handle(new WebhookRequest(Optional.of(headers), Optional.of(body), false));
            exchange.sendResponseHeaders(response.statusCode(), 0);
            exchange.getResponseBody().write(response.body().getBytes(UTF_8));
        }
    }

    private static final class Executions implements SfnClient {
        final Map<String, String> inputs = new ConcurrentHashMap<>();

        @Override
        public StartExecutionResponse startExecution(StartExecutionRequest request) {
            if (inputs.putIfAbsent(request.name(), request.input()) != null) {
                throw ExecutionAlreadyExistsException.builder().build();
            }
            return StartExecutionResponse.builder().build();
        }

        @Override
        public String serviceName() {
            return SERVICE_NAME;
        }

        @Override
        public void close() {}
    }
}
