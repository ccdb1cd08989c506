package io.gluesmith.sandbox.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.gluesmith.core.model.text.Json;
import java.util.Map;
import software.amazon.awssdk.core.SdkBytes;

/** An answer from AWS, with its headers by lower-case name. */
public record AwsResponse(int status, Map<String, String> headers, SdkBytes body) {
    static final String JSON_TYPE = "application/x-amz-json-1.1";

    public AwsResponse(int status, Map<String, String> headers, byte[] body) {
        this(status, headers, SdkBytes.fromByteArrayUnsafe(body));
    }

    /** A success of a JSON service, holding a tree, a map or a record. */
    public static AwsResponse ok(Object json) {
        return new AwsResponse(
                200, Map.of("content-type", JSON_TYPE), Json.write(json).getBytes(UTF_8));
    }

    public boolean succeeded() {
        return status / 100 == 2;
    }

    public ObjectNode json() {
        return Json.read(body.asByteArrayUnsafe(), ObjectNode.class);
    }
}
