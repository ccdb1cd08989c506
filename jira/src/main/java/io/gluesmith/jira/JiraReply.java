package io.gluesmith.jira;

import com.fasterxml.jackson.databind.JsonNode;
import io.gluesmith.core.model.text.Json;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A response from Jira, and what it means. */
record JiraReply(int status, HttpHeaders headers, String body) {
    private static final String CHECK_URL = "Check jira.url and jira.edition, and that no login page stands in front.";

    /** The JSON of a success. Anything else is thrown as a {@link JiraException}. */
    JsonNode read(String action, JiraSettings settings) {
        if (status == 408 || status == 409 || status == 429 || status >= 500) {
            Duration wait = retryAfter();
            String cure = wait.isZero() ? "Try again later." : "Try again in " + wait.toSeconds() + " s.";
            throw JiraException.temporary(action, describe(), cure, wait);
        }
        if (status == 401 || loginFailed()) {
            throw JiraException.permanent(
                    action,
                    "Jira did not accept the token, which may have expired",
                    "Put a valid one in the secret " + settings.secret() + ".");
        }
        if (status >= 300) {
            throw JiraException.permanent(action, describe(), cure(settings));
        }
        JsonNode json = Json.treeOrMissing(body);
        if (status != 204 && !json.isContainerNode()) {
            throw JiraException.permanent(action, "the reply from " + settings.url() + " is not JSON", CHECK_URL);
        }
        return json;
    }

    /** Jira may serve an expired token as an anonymous user, with a 200 or a 404. Only these headers tell. */
    private boolean loginFailed() {
        return headers.allValues("X-Seraph-LoginReason").stream()
                        .anyMatch(why -> why.contains("AUTHENTICATED_FAILED") || why.contains("AUTHENTICATION_DENIED"))
                || headers.allValues("X-AUSERNAME").contains("anonymous");
    }

    /** Jira gives seconds. Any other form leaves the wait to the backoff. */
    private Duration retryAfter() {
        return headers.firstValue("Retry-After")
                .filter(seconds -> seconds.matches("[0-9]{1,9}"))
                .map(seconds -> Duration.ofSeconds(Long.parseLong(seconds)))
                .orElse(Duration.ZERO);
    }

    private String cure(JiraSettings settings) {
        return switch (status) {
            case 400, 403, 422 ->
                "Check the permissions of Gluesmith's account in " + settings.project()
                        + ", and that the workflow asks it for no field.";
            case 404 ->
                "Check that the ticket exists, that Gluesmith's account may browse it, and jira.url and jira.edition.";
            case 413 -> "Raise the limit in Jira, or make room on the ticket.";
            default -> CHECK_URL;
        };
    }

    private String describe() {
        JsonNode json = Json.treeOrMissing(body);
        List<String> messages = new ArrayList<>();
        json.path("errorMessages").forEach(message -> messages.add(message.asText()));
        json.path("errors")
                .properties()
                .forEach(error ->
                        messages.add(error.getKey() + ": " + error.getValue().asText()));
        String detail = messages.isEmpty() ? "" : " (" + OneLine.to(300, String.join("; ", messages)) + ")";
        return "Jira answered " + status + detail;
    }
}
