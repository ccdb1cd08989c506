package io.gluesmith.lambdas.webhook;

import io.gluesmith.core.model.text.Json;
import io.gluesmith.jira.JiraSettings;
import java.net.URI;
import java.util.List;
import java.util.Optional;

/** Any bytes as a delivery: a decision, and for a start, a name and an input that Step Functions takes. */
public final class WebhookFuzz {
    private static final Triage TRIAGE = new Triage(
            new JiraSettings(
                    URI.create("https://example.atlassian.net"),
                    JiraSettings.Edition.CLOUD,
                    "secret",
                    "DATA",
                    new JiraSettings.Fields("e", "r", "s", Optional.of("g"), Optional.of("d")),
                    JiraSettings.Statuses.DEFAULT),
            List.of());

    private WebhookFuzz() {}

    public static void fuzzerTestOneInput(byte[] body) {
        if (TRIAGE.decide(body) instanceof Decision.Start start
                && !(start.executionName().matches("[\\w-]{1,80}") && Json.bytes(start.input()).length < 32_000)) {
            throw new AssertionError(start);
        }
    }
}
