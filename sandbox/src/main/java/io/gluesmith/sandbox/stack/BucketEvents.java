package io.gluesmith.sandbox.stack;

import io.gluesmith.core.model.text.Json;
import io.gluesmith.sandbox.aws.LocalAws;
import io.gluesmith.sandbox.functions.HostedFunction;
import io.gluesmith.sandbox.functions.InvocationResult;
import io.gluesmith.sandbox.gateway.AwsResponse;
import io.gluesmith.sandbox.gateway.Gateway;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import software.amazon.awssdk.services.s3.model.S3Object;

/** The events that S3 sends to EventBridge for one bucket's new objects, whoever writes or copies them. */
public final class BucketEvents implements AutoCloseable {
    private static final Set<String> CREATING = Set.of("PutObject", "CopyObject", "CompleteMultipartUpload");

    private final Queue<String> waiting = new ConcurrentLinkedQueue<>();
    private final Gateway.Registration registration;

    public BucketEvents(LocalAws aws, String bucket) {
        registration = aws.intercept((request, next) -> {
            AwsResponse response = next.send(request);
            if (response.succeeded()
                    && request.service().equals("s3")
                    && CREATING.contains(request.operation())
                    && request.bucket().equals(bucket)) {
                aws.s3()
                        .listObjectsV2(list ->
                                list.bucket(bucket).prefix(request.key()).maxKeys(1))
                        .contents()
                        .forEach(object -> waiting.add(created(bucket, object)));
            }
            return response;
        });
    }

    public static String created(String bucket, S3Object object) {
        return Json.write(Map.of(
                "source",
                "aws.s3",
                "detail-type",
                "Object Created",
                "detail",
                Map.of(
                        "bucket",
                        Map.of("name", bucket),
                        "object",
                        Map.of(
                                "key",
                                object.key(),
                                "size",
                                object.size(),
                                "etag",
                                object.eTag().replace("\"", "")))));
    }

    /** Those since the last call, in their order. */
    public List<String> take() {
        return Stream.generate(waiting::poll).takeWhile(Objects::nonNull).toList();
    }

    /** Hands messages to a function as Lambda does those of a queue. Returns the ones that it sends back. */
    public static List<String> deliver(List<String> bodies, HostedFunction function) {
        InvocationResult result = function.invoke(Json.write(Map.of(
                "Records",
                IntStream.range(0, bodies.size())
                        .mapToObj(i -> Map.of("messageId", Integer.toString(i), "body", bodies.get(i)))
                        .toList())));
        return result.failed()
                ? bodies
                : Json.treeOrMissing(result.payload()).findValuesAsText("itemIdentifier").stream()
                        .map(id -> bodies.get(Integer.parseInt(id)))
                        .toList();
    }

    @Override
    public void close() {
        registration.close();
    }
}
