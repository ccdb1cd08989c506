package io.gluesmith.sandbox.functions;

import io.gluesmith.core.model.text.Json;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The payload is what the handler wrote, or for a failure Lambda's {@code errorType} and {@code errorMessage} */
public record InvocationResult(String payload, boolean failed) {
    static InvocationResult thrown(Throwable error) {
        return failure(
                error.getClass().getName(),
                error.getMessage() == null ? error.getClass().getName() : error.getMessage(),
                Stream.of(error.getStackTrace()).map(String::valueOf).toList());
    }

    static InvocationResult failure(String type, String message, List<String> stackTrace) {
        return new InvocationResult(
                Json.write(Map.of("errorType", type, "errorMessage", message, "stackTrace", stackTrace)), true);
    }
}
