package io.gluesmith.registrar.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.gluesmith.core.model.text.Json;
import io.gluesmith.registrar.rules.S3Key;
import java.net.URLDecoder;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Reads the body of one message, from EventBridge or from a bucket's own notifications. */
final class S3Events {

    private S3Events() {}

    /**
     * The objects that were created, which for any other S3 event is none.
     *
     * @throws IllegalArgumentException if the body is no S3 event
     */
    static List<CreatedObject> created(String body) {
        JsonNode event = Json.treeOrMissing(body);
        if (event.path("source").asText().equals("aws.s3")) {
            String type = event.path("detail-type").asText();
            if (type.equals("AWS API Call via CloudTrail")) {
                throw new IllegalArgumentException("it comes from CloudTrail, not from the bucket");
            }
            return type.equals("Object Created")
                    ? List.of(object(event.path("detail"), UnaryOperator.identity()))
                    : List.of();
        }
        if (event.at("/Records/0/eventSource").asText().equals("aws:s3")) {
            // https://docs.aws.amazon.com/AmazonS3/latest/userguide/notification-content-structure.html
            return event.path("Records")
                    .valueStream()
                    .filter(record -> record.path("eventName").asText().startsWith("ObjectCreated:"))
                    .map(record -> object(record.path("s3"), key -> URLDecoder.decode(key, UTF_8)))
                    .toList();
        }
        // S3 sends this once, when a notification is set up.
        if (event.path("Event").asText().equals("s3:TestEvent")) {
            return List.of();
        }
        throw new IllegalArgumentException("it is neither an EventBridge event from S3 nor an S3 notification");
    }

    private static CreatedObject object(JsonNode detail, UnaryOperator<String> decode) {
        String bucket = detail.at("/bucket/name").asText();
        String key = detail.at("/object/key").asText();
        if (bucket.isEmpty() || key.isEmpty()) {
            throw new IllegalArgumentException("it names no bucket or no key");
        }
        JsonNode object = detail.path("object");
        // EventBridge and a bucket's own notifications spell it differently.
        JsonNode eTag = object.has("etag") ? object.path("etag") : object.path("eTag");
        JsonNode size = object.path("size");
        return new CreatedObject(
                new S3Key(bucket, decode.apply(key)),
                size.isIntegralNumber() ? Optional.of(size.asLong()) : Optional.empty(),
                Optional.ofNullable(eTag.textValue()));
    }
}
