package io.gluesmith.jira;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.gluesmith.core.model.text.Json;
import java.util.Optional;

/** The contents of the Jira secret. A blank value counts as unset. */
public record JiraSecret(Optional<String> email, Optional<String> token, Optional<String> webhookSecret) {
    public JiraSecret {
        email = email.filter(value -> !value.isBlank()).map(String::strip);
        token = token.filter(value -> !value.isBlank()).map(String::strip);
        // Not stripped: Jira signs with exactly what it was given.
        webhookSecret = webhookSecret.filter(value -> !value.isBlank());
    }

    /** Throws a {@link JiraException} that quotes nothing of the secret. */
    public static JiraSecret parse(String json) {
        JsonNode secret;
        try {
            secret = Json.MAPPER.readTree(json);
        } catch (JsonProcessingException e) {
            // Jackson's message quotes the text it stumbled on, so it is not kept as the cause.
            throw unreadable("it is not valid JSON");
        }
        if (!secret.isObject()) {
            throw unreadable("it is not a JSON object");
        }
        return new JiraSecret(text(secret, "email"), text(secret, "token"), text(secret, "webhookSecret"));
    }

    private static Optional<String> text(JsonNode secret, String key) {
        if (secret.hasNonNull(key) && !secret.path(key).isTextual()) {
            throw unreadable("its " + key + " is not a string");
        }
        return Optional.ofNullable(secret.path(key).textValue());
    }

    private static JiraException unreadable(String why) {
        return JiraException.permanent(
                "read the Jira secret",
                why,
                "Store it as {\"email\": \"...\", \"token\": \"...\", \"webhookSecret\": \"...\"}.");
    }

    @Override
    public String toString() {
        return "JiraSecret[hidden]";
    }
}
