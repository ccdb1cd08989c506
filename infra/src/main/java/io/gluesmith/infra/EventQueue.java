package io.gluesmith.infra;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toCollection;

import io.gluesmith.core.model.lake.S3Folder;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import software.amazon.awscdk.Duration;
import software.amazon.awscdk.services.events.EventPattern;
import software.amazon.awscdk.services.events.Rule;
import software.amazon.awscdk.services.events.targets.SqsQueue;
import software.amazon.awscdk.services.lambda.EventSourceMappingOptions;
import software.amazon.awscdk.services.lambda.Function;
import software.amazon.awscdk.services.sqs.DeadLetterQueue;
import software.amazon.awscdk.services.sqs.Queue;
import software.amazon.awscdk.services.sqs.QueueEncryption;
import software.constructs.Construct;

/** The way of S3's events to a function: a rule for each bucket, a queue, and one for what cannot be handled. */
final class EventQueue {
    static final Duration FUNCTION_TIMEOUT = Duration.minutes(2);

    /** With the queue's visibility timeout, an event is tried for a day. */
    private static final int DELIVERIES = 120;

    private final Construct scope;
    private final String name;
    private final Queue deadLetters;
    private final Queue queue;

    /** The name starts the id of each resource. */
    EventQueue(Construct scope, String name, Stream<S3Folder> folders) {
        this.scope = scope;
        this.name = name;
        this.deadLetters = builder("DeadLetters").build();
        this.queue = builder("Events")
                // https://docs.aws.amazon.com/lambda/latest/dg/services-sqs-configure.html
                .visibilityTimeout(
                        Duration.seconds(6 * FUNCTION_TIMEOUT.toSeconds().intValue()))
                .deadLetterQueue(DeadLetterQueue.builder()
                        .queue(deadLetters)
                        .maxReceiveCount(DELIVERIES)
                        .build())
                .build();
        folders.collect(groupingBy(
                        S3Folder::bucket, TreeMap::new, mapping(S3Folder::prefix, toCollection(TreeSet::new))))
                .forEach(this::subscribe);
    }

    Queue queue() {
        return queue;
    }

    Queue deadLetters() {
        return deadLetters;
    }

    Grant receive() {
        return Grant.on(queue.getQueueArn(), "sqs:ReceiveMessage", "sqs:DeleteMessage", "sqs:GetQueueAttributes");
    }

    void feed(Function function) {
        function.addEventSourceMapping(
                "Events",
                EventSourceMappingOptions.builder()
                        .eventSourceArn(queue.getQueueArn())
                        .batchSize(100)
                        .maxBatchingWindow(Duration.seconds(5))
                        // A few warm instances share out a burst with fewer calls to Glue than many cold ones.
                        .maxConcurrency(5)
                        .reportBatchItemFailures(true)
                        .build());
    }

    private Queue.Builder builder(String id) {
        return Queue.Builder.create(scope, name + id)
                .encryption(QueueEncryption.SQS_MANAGED)
                .enforceSsl(true)
                .retentionPeriod(Duration.days(14));
    }

    private void subscribe(String bucket, Set<String> prefixes) {
        Map<String, Object> detail = new TreeMap<>(Map.of("bucket", Map.of("name", List.of(bucket))));
        if (!prefixes.contains("")) {
            detail.put(
                    "object",
                    Map.of(
                            "key",
                            prefixes.stream()
                                    .map(prefix -> Map.of("prefix", prefix))
                                    .toList()));
        }
        Rule.Builder.create(scope, name + "ObjectsCreatedIn-" + bucket)
                .eventPattern(EventPattern.builder()
                        .source(List.of("aws.s3"))
                        .detailType(List.of("Object Created"))
                        .detail(detail)
                        .build())
                .targets(List.of(SqsQueue.Builder.create(queue)
                        .deadLetterQueue(deadLetters)
                        .build()))
                .build();
    }
}
