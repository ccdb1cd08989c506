package io.gluesmith.lambdas.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gluesmith.core.model.text.Json;
import io.gluesmith.jira.JiraSecret;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.sfn.SfnClient;
import software.amazon.awssdk.services.sfn.model.ExecutionAlreadyExistsException;
import software.amazon.awssdk.services.sfn.model.SfnException;
import software.amazon.awssdk.services.sfn.model.StartExecutionRequest;
import software.amazon.awssdk.services.sfn.model.StartExecutionResponse;

class WebhookTest {
    // Atlassian's published example: this is the signature of "Hello World!".
    private static final String SECRET = "It's a Secret to Everybody";
    private static final String SIGNATURE = "sha256=a4771c39fbe90f317c7824e83ddef3caae9cb3d976c214ace1f2937e133263c9";

    private static final Map<String, String> TOKEN = Map.of("x-gluesmith-token", SECRET);
    private static final String TICKET =
            new String(TriageTest.json(TriageTest.created("DATA-1", "'cf_1': 'é'")), UTF_8);

    private final Executions executions = new Executions();

    @Test
    void acceptsAtlassiansExampleSignatureAndOnlyThenParses() {
        assertThat(post(Map.of("X-Hub-Signature", SIGNATURE), "Hello World!"))
                .isEqualTo(WebhookResponse.refused(400, "The body is not valid JSON."));
        assertThat(post(Map.of("X-Hub-Signature", SIGNATURE), "Hello World! ").statusCode())
                .isEqualTo(401);
    }

    @Test
    void verifiesTheBytesUnderApiGatewaysBase64() {
        String event = """
                {"version": "2.0", "routeKey": "POST /jira", "requestContext": {"http": {"method": "POST"}},
                 "headers": {"x-hub-signature": "%s"}, "body": "%s", "isBase64Encoded": true}
                """.formatted(SIGNATURE, Base64.getEncoder().encodeToString("Hello World!".getBytes(UTF_8)));
        WebhookRequest request = Json.read(event.getBytes(UTF_8), WebhookRequest.class);

        assertThat(webhook(SECRET).handle(request))
                .isEqualTo(WebhookResponse.refused(400, "The body is not valid JSON."));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "sha256=", "sha256=zz", SIGNATURE, "It's a Secret", SECRET + "!"})
    void refusesAWrongSignatureOrToken(String proof) {
        assertThat(post(Map.of("X-Hub-Signature", proof, "X-Gluesmith-Token", proof), TICKET)
                        .statusCode())
                .isEqualTo(401);
        assertThat(executions.inputs).isEmpty();
    }

    @Test
    void refusesAnEventWithNoHeadersOrBody() {
        WebhookRequest request = Json.read("{}".getBytes(UTF_8), WebhookRequest.class);

        assertThat(webhook(SECRET).handle(request).statusCode()).isEqualTo(401);
    }

    @Test
    void acceptsNothingWhenNoSecretIsSet() {
        assertThat(webhook("").handle(request(Map.of("X-Gluesmith-Token", ""), TICKET)))
                .isEqualTo(
                        WebhookResponse.refused(401, "Nothing is accepted until the Jira secret has a webhookSecret."));
    }

    @Test
    void measuresTheBodyInBytes() {
        String padding = " ".repeat(1_000_000 - TICKET.getBytes(UTF_8).length);

        assertThat(post(TOKEN, TICKET + padding + " ").statusCode()).isEqualTo(413);
        assertThat(post(TOKEN, TICKET + padding).statusCode()).isEqualTo(200);
    }

    @Test
    void refusesBrokenBase64() {
        WebhookRequest request = new WebhookRequest(Optional.of(TOKEN), Optional.of("!"), true);

        assertThat(webhook(SECRET).handle(request).statusCode()).isEqualTo(400);
    }

    @Test
    void startsOneExecutionForATicketDeliveredTwice() {
        WebhookResponse first = post(TOKEN, TICKET);
        WebhookResponse second = post(TOKEN, TICKET);

        assertThat(executions.inputs.values()).containsExactly("{\"environment\":\"é\",\"ticket\":\"DATA-1\"}");
        String name = executions.inputs.keySet().iterator().next();
        assertThat(first.body()).isEqualTo("{\"result\":\"started\",\"execution\":\"" + name + "\"}");
        assertThat(second.body()).isEqualTo("{\"result\":\"duplicate\",\"execution\":\"" + name + "\"}");
        assertThat(second.statusCode()).isEqualTo(200);
    }

    @Test
    void saysWhyItIgnoredADelivery() {
        assertThat(Json.write(post(TOKEN, TICKET.replace("DATA", "OPS")))).isEqualTo("""
                {"statusCode":200,"headers":{"Content-Type":"application/json"},\
                "body":"{\\"result\\":\\"ignored\\",\\"reason\\":\\"OPS-1 is not in the project DATA.\\"}"}""");
    }

    @Test
    void doesNotAcknowledgeATicketThatItCouldNotStart() {
        executions.throttled = true;

        assertThatThrownBy(() -> post(TOKEN, TICKET)).isInstanceOf(SfnException.class);
    }

    private WebhookResponse post(Map<String, String> headers, String body) {
        return webhook(SECRET).handle(request(headers, body));
    }

    private static WebhookRequest request(Map<String, String> headers, String body) {
        return new WebhookRequest(Optional.of(headers), Optional.of(body), false);
    }

    private Webhook webhook(String secret) {
        return new Webhook(
                TriageTest.SETTINGS,
                List.of(),
                () -> new JiraSecret(Optional.empty(), Optional.empty(), Optional.of(secret)),
                executions,
                "arn:aws:states:us-east-1:123456789012:stateMachine:gluesmith");
    }

    private static final class Executions implements SfnClient {
        final Map<String, String> inputs = new HashMap<>();
        boolean throttled;

        @Override
        public StartExecutionResponse startExecution(StartExecutionRequest request) {
            if (throttled) {
                throw SfnException.builder().message("Rate exceeded").build();
            }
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
