package io.gluesmith.sandbox.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gluesmith.core.model.text.Json;
import java.util.Map;

/** A service's refusal. Thrown by a filter, it becomes the response. */
public final class AwsError extends RuntimeException {
    private final int status;
    private final String code;
    private final String text;

    public AwsError(int status, String code, String text) {
        super(code + ": " + text);
        this.status = status;
        this.code = code;
        this.text = text;
    }

    /** Glue answers nearly every refusal with 400, and names the exception in the body. */
    public static AwsError glue(String exception, String text) {
        return new AwsError(400, exception, text);
    }

    AwsError within200() {
        return new AwsError(200, code, text);
    }

    AwsResponse responseTo(AwsRequest request) {
        String error = "<Error><Code>%s</Code><Message>%s</Message></Error>"
                .formatted(code, text.replace("&", "&amp;").replace("<", "&lt;"));
        return switch (request.service()) {
            case "s3" -> xml(error);
            case "sts", "iam", "sns" -> xml("<ErrorResponse>" + error + "</ErrorResponse>");
            default ->
                new AwsResponse(
                        status,
                        Map.of("content-type", AwsResponse.JSON_TYPE, "x-amzn-errortype", code),
                        Json.write(Map.of("__type", code, "Message", text)).getBytes(UTF_8));
        };
    }

    private AwsResponse xml(String document) {
        return new AwsResponse(status, Map.of("content-type", "application/xml"), document.getBytes(UTF_8));
    }
}
