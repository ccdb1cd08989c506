package io.gluesmith.sandbox.jira;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Signs and sends events in the background, as Jira does, one at a time. */
final class Webhooks implements AutoCloseable {
    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(5))
            .build();
    private final ExecutorService sender = Executors.newSingleThreadExecutor();
    /** Touched only by the sender's thread. */
    private final List<WebhookDelivery> deliveries = new ArrayList<>();

    private volatile Optional<URI> receiver = Optional.empty();

    void sendTo(URI url) {
        receiver = Optional.of(url);
    }

    void send(JsonNode event) {
        WebhookDelivery unsent = new WebhookDelivery(
                UUID.randomUUID().toString(),
                event.path("webhookEvent").asText(),
                event.at("/issue/key").asText(),
                event.toString(),
                0,
                "");
        receiver.ifPresent(url -> sender.execute(() -> deliver(url, unsent)));
    }

    WebhookDelivery redeliver(WebhookDelivery earlier) {
        URI url = receiver.orElseThrow();
        return CompletableFuture.supplyAsync(() -> deliver(url, earlier), sender)
                .join();
    }

    /** Queues behind every event so far, and thereby waits for them. */
    List<WebhookDelivery> deliveries() {
        return CompletableFuture.supplyAsync(() -> List.copyOf(deliveries), sender)
                .join();
    }

    private WebhookDelivery deliver(URI url, WebhookDelivery event) {
        HttpRequest.Builder request = HttpRequest.newBuilder(url)
                .timeout(Duration.ofSeconds(20))
                .header("Content-Type", "application/json; charset=UTF-8")
                .POST(HttpRequest.BodyPublishers.ofString(event.body()));
        if (event.event().isEmpty()) {
            // An Automation rule names no event, and cannot sign.
            request.header("X-Gluesmith-Token", JiraStandIn.WEBHOOK_SECRET);
        } else {
            request.header("X-Hub-Signature", signature(event.body()))
                    .header("X-Atlassian-Webhook-Identifier", event.id());
        }
        long earlier =
                deliveries.stream().filter(sent -> sent.id().equals(event.id())).count();
        if (earlier > 0) {
            request.header("X-Atlassian-Webhook-Retry", Long.toString(earlier));
        }
        try {
            HttpResponse<String> response = client.send(request.build(), HttpResponse.BodyHandlers.ofString());
            return log(event, response.statusCode(), response.body());
        } catch (IOException e) {
            return log(event, 0, e.toString());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return log(event, 0, e.toString());
        }
    }

    private WebhookDelivery log(WebhookDelivery event, int status, String reply) {
        WebhookDelivery delivery =
                new WebhookDelivery(event.id(), event.event(), event.ticket(), event.body(), status, reply);
        deliveries.add(delivery);
        return delivery;
    }

    private static String signature(String body) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(JiraStandIn.WEBHOOK_SECRET.getBytes(UTF_8), "HmacSHA256"));
            return "sha256=" + HexFormat.of().formatHex(mac.doFinal(body.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JVM has HmacSHA256", e);
        }
    }

    @Override
    public void close() {
        sender.shutdownNow();
    }
}
