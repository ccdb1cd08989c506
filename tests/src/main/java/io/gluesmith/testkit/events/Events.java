package io.gluesmith.testkit.events;

import io.gluesmith.core.model.text.Json;
import io.gluesmith.registrar.events.SqsBatch;
import java.util.List;
import java.util.Map;

/** S3 events as EventBridge words them. */
public final class Events {

    private Events() {}

    public static String objectCreated(String bucket, String key) {
        return Json.write(Map.of(
                "source", "aws.s3",
                "detail-type", "Object Created",
                "detail", Map.of("bucket", Map.of("name", bucket), "object", Map.of("key", key))));
    }

    /** One message for each key, whose id is the key. */
    public static SqsBatch batch(String bucket, List<String> keys) {
        return new SqsBatch(keys.stream()
                .map(key -> new SqsBatch.Message(key, objectCreated(bucket, key)))
                .toList());
    }
}
