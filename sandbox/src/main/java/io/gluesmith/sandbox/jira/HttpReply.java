package io.gluesmith.sandbox.jira;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.Map;

/** An HTTP response. */
record HttpReply(int status, Map<String, String> headers, String body) {
    static final HttpReply NO_CONTENT = new HttpReply(204, Map.of(), "");

    static HttpReply json(int status, JsonNode body) {
        return new HttpReply(status, Map.of("Content-Type", "application/json;charset=UTF-8"), body.toString());
    }

    static HttpReply text(int status, String body) {
        return new HttpReply(status, Map.of("Content-Type", "text/plain;charset=UTF-8"), body);
    }

    static HttpReply error(int status, String message) {
        ObjectNode body = JsonNodeFactory.instance.objectNode();
        body.putArray("errorMessages").add(message);
        body.putObject("errors");
        return json(status, body);
    }

    /** Jira leaves errorMessages empty when it blames a field. */
    static HttpReply fieldError(String field, String message) {
        ObjectNode body = JsonNodeFactory.instance.objectNode();
        body.putArray("errorMessages");
        body.putObject("errors").put(field, message);
        return json(400, body);
    }

    HttpReply with(String header, String value) {
        Map<String, String> all = new HashMap<>(headers);
        all.put(header, value);
        return new HttpReply(status, all, body);
    }
}
