package io.gluesmith.sandbox.workflow;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.gluesmith.core.model.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Stands in for any state, named by the variable STATE. The execution's input says what the states will find. */
public final class ToyState implements RequestStreamHandler {
    @Override
    public void handleRequest(InputStream in, OutputStream out, Context context) throws IOException {
        ObjectNode event = Json.read(in.readAllBytes(), ObjectNode.class);
        ObjectNode result = switch (System.getenv("STATE")) {
            case "CrawlerStateCheck" -> event.withObjectProperty("input").set("execution", event.path("execution"));
            // Each batch needs a second call.
            case "ClearLoadFiles" -> event.put("finished", event.has("finished"));
            case "UpdateGlueTables" -> event.put("finished", true);
            default -> event;
        };
        Json.MAPPER.writeValue(out, result);
    }
}
