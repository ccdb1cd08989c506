package io.gluesmith.lambdas.webhook;

import io.gluesmith.core.model.text.Json;
import java.util.Map;

/** A reply as API Gateway takes it. Jira shows the body in an Automation rule's audit log; it is also fit to log. */
public record WebhookResponse(int statusCode, Map<String, String> headers, String body) {

    private record Execution(String result, String execution) {}

    private record Explanation(String result, String reason) {}

    static WebhookResponse started(String execution) {
        return json(200, new Execution("started", execution));
    }

    static WebhookResponse duplicate(String execution) {
        return json(200, new Execution("duplicate", execution));
    }

    static WebhookResponse ignored(String reason) {
        return json(200, new Explanation("ignored", reason));
    }

    static WebhookResponse refused(int statusCode, String reason) {
        return json(statusCode, new Explanation("refused", reason));
    }

    private static WebhookResponse json(int statusCode, Record body) {
        return new WebhookResponse(statusCode, Map.of("Content-Type", "application/json"), Json.write(body));
    }
}
