package io.gluesmith.sandbox.gateway;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.gluesmith.core.model.text.Json;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.utils.http.SdkHttpUtils;

/**
 * One call to AWS.
 *
 * @param service as in the signature: {@code s3}, {@code glue}, {@code states}, {@code secretsmanager}, {@code lambda}
 * @param operation as in the API reference: {@code CopyObject}, {@code GetTables}
 * @param caller the access key id, or empty for an unsigned request
 * @param uri the path and query, still percent-encoded
 * @param headers by lower-case name
 * @param body free of {@code aws-chunked} framing
 */
public record AwsRequest(
        String service,
        String operation,
        String region,
        String caller,
        String method,
        URI uri,
        Map<String, String> headers,
        SdkBytes body) {

    public boolean is(String service, String operation) {
        return this.service.equals(service) && this.operation.equals(operation);
    }

    public Optional<String> header(String lowerCaseName) {
        return Optional.ofNullable(headers.get(lowerCaseName));
    }

    /** The S3 bucket, or empty. */
    public String bucket() {
        return pathPart(uri, 1);
    }

    /** The decoded S3 key, or empty. */
    public String key() {
        return pathPart(uri, 2);
    }

    /** The decoded query. A name without a value maps to empty text. */
    public Map<String, String> query() {
        return parameters(Optional.ofNullable(uri.getRawQuery()).orElse(""));
    }

    /** The parameters of a service that takes a form, as STS does. */
    public Map<String, String> form() {
        return parameters(body.asUtf8String());
    }

    /** A fresh copy of a JSON service's parameters. */
    public ObjectNode json() {
        try {
            return Json.read(body.asByteArrayUnsafe(), ObjectNode.class);
        } catch (UncheckedIOException notJson) {
            throw new AwsError(400, "SerializationException", "The body is not a JSON object.");
        }
    }

    public AwsRequest withJson(Object json) {
        return new AwsRequest(
                service, operation, region, caller, method, uri, headers, SdkBytes.fromUtf8String(Json.write(json)));
    }

    /** Another call to the same JSON service by the same caller. */
    public AwsRequest sibling(String otherOperation, Object json) {
        Map<String, String> retargeted = new HashMap<>(headers);
        retargeted.computeIfPresent("x-amz-target", (name, target) -> target.replace(operation, otherOperation));
        return new AwsRequest(service, otherOperation, region, caller, method, uri, retargeted, body).withJson(json);
    }

    AwsRequest without(String header) {
        Map<String, String> rest = new HashMap<>(headers);
        rest.remove(header);
        return new AwsRequest(service, operation, region, caller, method, uri, rest, body);
    }

    /** A HeadObject by the same caller. */
    AwsRequest head(URI object) {
        Map<String, String> signature = Map.of("authorization", headers.getOrDefault("authorization", ""));
        return new AwsRequest(
                service, "HeadObject", region, caller, "HEAD", object, signature, SdkBytes.fromUtf8String(""));
    }

    static String pathPart(URI uri, int index) {
        String[] parts = uri.getPath().split("/", 3);
        return index < parts.length ? parts[index] : "";
    }

    static Map<String, String> parameters(String encoded) {
        Map<String, String> parameters = new HashMap<>();
        for (String pair : encoded.split("&")) {
            if (!pair.isEmpty()) {
                String[] sides = pair.split("=", 2);
                parameters.put(
                        SdkHttpUtils.urlDecode(sides[0]), sides.length == 2 ? SdkHttpUtils.urlDecode(sides[1]) : "");
            }
        }
        return parameters;
    }
}
