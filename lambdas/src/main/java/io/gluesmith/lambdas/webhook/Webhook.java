package io.gluesmith.lambdas.webhook;

import io.gluesmith.core.config.Target;
import io.gluesmith.core.model.text.Json;
import io.gluesmith.jira.JiraSecret;
import io.gluesmith.jira.JiraSettings;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import software.amazon.awssdk.services.sfn.SfnClient;
import software.amazon.awssdk.services.sfn.model.ExecutionAlreadyExistsException;

/** Answers {@code POST /jira}. */
public final class Webhook {
    private static final int MAX_BODY_BYTES = 1_000_000;

    private final Triage triage;
    private final Supplier<JiraSecret> secret;
    private final SfnClient stepFunctions;
    private final String stateMachineArn;

    public Webhook(
            JiraSettings settings,
            List<Target> targets,
            Supplier<JiraSecret> secret,
            SfnClient stepFunctions,
            String stateMachineArn) {
        this.triage = new Triage(settings, targets);
        this.secret = secret;
        this.stepFunctions = stepFunctions;
        this.stateMachineArn = stateMachineArn;
    }

    /** A failure of AWS is thrown: it counts as the function's error, and the 500 makes Jira deliver again. */
    public WebhookResponse handle(WebhookRequest request) {
        byte[] body;
        try {
            body = request.rawBody();
        } catch (IllegalArgumentException e) {
            return WebhookResponse.refused(400, "The body is marked as base64 but is not.");
        }
        if (body.length > MAX_BODY_BYTES) {
            return WebhookResponse.refused(413, "The body is over 1 MB.");
        }

        Optional<String> webhookSecret = secret.get().webhookSecret();
        if (webhookSecret.isEmpty()) {
            return WebhookResponse.refused(401, "Nothing is accepted until the Jira secret has a webhookSecret.");
        }
        if (!Authentication.accepts(webhookSecret.get(), request, body)) {
            return WebhookResponse.refused(
                    401,
                    "Neither %s nor %s matches the webhook secret."
                            .formatted(Authentication.SIGNATURE_HEADER, Authentication.TOKEN_HEADER));
        }

        Decision decision = triage.decide(body);
        if (decision instanceof Decision.Malformed malformed) {
            return WebhookResponse.refused(400, malformed.reason());
        }
        if (decision instanceof Decision.Ignore ignore) {
            return WebhookResponse.ignored(ignore.reason());
        }
        return start((Decision.Start) decision);
    }

    /** Step Functions runs a name once in 90 days, which is all the deduplication there is. */
    private WebhookResponse start(Decision.Start start) {
        try {
            stepFunctions.startExecution(execution -> execution
                    .stateMachineArn(stateMachineArn)
                    .name(start.executionName())
                    .input(Json.write(start.input())));
            return WebhookResponse.started(start.executionName());
        } catch (ExecutionAlreadyExistsException e) {
            return WebhookResponse.duplicate(start.executionName());
        }
    }
}
