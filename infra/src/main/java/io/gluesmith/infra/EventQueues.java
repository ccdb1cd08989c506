package io.gluesmith.infra;

import static java.util.Objects.requireNonNull;

import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.text.Digest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import software.amazon.awscdk.Aws;
import software.amazon.awscdk.Duration;
import software.amazon.awscdk.services.events.CfnRule;
import software.amazon.awscdk.services.events.EventPattern;
import software.amazon.awscdk.services.events.Rule;
import software.amazon.awscdk.services.iam.PolicyStatement;
import software.amazon.awscdk.services.iam.ServicePrincipal;
import software.amazon.awscdk.services.lambda.EventSourceMappingOptions;
import software.amazon.awscdk.services.lambda.Function;
import software.amazon.awscdk.services.sqs.DeadLetterQueue;
import software.amazon.awscdk.services.sqs.Queue;
import software.amazon.awscdk.services.sqs.QueueEncryption;
import software.constructs.Construct;

/**
 * The way of S3's events to one function. Each lake has a queue of its own: events that keep coming back stay in flight,
 * and SQS hands out no more from a queue that has about 120,000 of those.
 */
final class EventQueues {
    static final Duration FUNCTION_TIMEOUT = Duration.minutes(2);

    /** With the queue's visibility timeout, an event is tried for a day. */
    private static final int DELIVERIES = 120;

    private final Construct scope;
    private final String name;
    private final Queue deadLetters;
    private final Queue undelivered;
    private final Queue common;

    /** Each queue that the function reads, by what ends the ids of its resources. */
    private final Map<String, Queue> queues = new LinkedHashMap<>();

    /**
     * @param name starts the id of each resource
     * @param buckets those whose every event goes to the common queue
     */
    EventQueues(Construct scope, String name, Stream<S3Folder> lakes, List<String> buckets) {
        this.scope = scope;
        this.name = name;
        this.deadLetters = builder("DeadLetters").build();
        // EventBridge's failures are kept apart, since SQS can redrive only what it has dead-lettered itself.
        this.undelivered = openToEventBridge(builder("Undelivered").build());
        NagExceptions.accept(undelivered, "SQS3", "It is the dead-letter queue of the rules.");
        // Every stack has this one, since 0.2.0 may have left any lake's events in it.
        this.common = addQueue("");

        buckets.stream().distinct().forEach(bucket -> subscribe("-" + bucket, new S3Folder(bucket, ""), common));
        lakes.distinct().filter(lake -> !buckets.contains(lake.bucket())).forEach(lake -> {
            String id = "-" + lake.bucket() + "-" + Digest.of(lake.uri());
            subscribe(id, lake, addQueue(id));
        });
    }

    Queue common() {
        return common;
    }

    Queue deadLetters() {
        return deadLetters;
    }

    /** Gives each queue that the function reads, with an ending for the id of a resource that goes with it. */
    void forEach(BiConsumer<String, Queue> action) {
        queues.forEach(action);
    }

    Grant receive() {
        return Grant.on(
                queues.values().stream().map(Queue::getQueueArn).toList(),
                "sqs:ReceiveMessage",
                "sqs:DeleteMessage",
                "sqs:GetQueueAttributes");
    }

    void feed(Function function) {
        queues.forEach((id, queue) -> function.addEventSourceMapping(
                "Events" + id,
                EventSourceMappingOptions.builder()
                        .eventSourceArn(queue.getQueueArn())
                        .batchSize(100)
                        .maxBatchingWindow(Duration.seconds(5))
                        // A few warm instances share out a burst with fewer calls to Glue than many cold ones.
                        .maxConcurrency(5)
                        .reportBatchItemFailures(true)
                        .build()));
    }

    /** The consequence is what events that never reach the function leave undone. */
    void alarmOnLosses(Alarms alarms, String consequence) {
        alarms.on(
                name + "EventsDeadLettered",
                deadLetters.metricApproximateNumberOfMessagesVisible(),
                "S3 events could not be handled, so " + consequence + ". Mend the cause, then redrive the queue.");
        alarms.on(
                name + "EventsUndelivered",
                undelivered.metricApproximateNumberOfMessagesVisible(),
                "EventBridge could not queue S3 events, so " + consequence
                        + ". Each message's ERROR_MESSAGE says why. Mend that, run a sync or a backfill, and purge the queue.");
    }

    private Queue addQueue(String id) {
        Queue queue = builder("Events" + id)
                // https://docs.aws.amazon.com/lambda/latest/dg/services-sqs-configure.html
                .visibilityTimeout(
                        Duration.seconds(6 * FUNCTION_TIMEOUT.toSeconds().intValue()))
                .deadLetterQueue(DeadLetterQueue.builder()
                        .queue(deadLetters)
                        .maxReceiveCount(DELIVERIES)
                        .build())
                .build();
        queues.put(id, queue);
        return openToEventBridge(queue);
    }

    private Queue.Builder builder(String id) {
        return Queue.Builder.create(scope, name + id)
                .encryption(QueueEncryption.SQS_MANAGED)
                .enforceSsl(true)
                .retentionPeriod(Duration.days(14));
    }

    /**
     * One statement serves all rules of the account and region, since SQS takes only 20. It also serves a rule that a
     * deployment is about to remove.
     */
    private static Queue openToEventBridge(Queue queue) {
        String rules = String.join(":", "arn", Aws.PARTITION, "events", Aws.REGION, Aws.ACCOUNT_ID, "rule/*");
        queue.addToResourcePolicy(PolicyStatement.Builder.create()
                .principals(List.of(new ServicePrincipal("events.amazonaws.com")))
                .actions(List.of("sqs:SendMessage"))
                .resources(List.of(queue.getQueueArn()))
                .conditions(Map.of("ArnLike", Map.of("aws:SourceArn", rules)))
                .build());
        return queue;
    }

    private void subscribe(String id, S3Folder folder, Queue queue) {
        Map<String, Object> detail = new TreeMap<>(Map.of("bucket", Map.of("name", List.of(folder.bucket()))));
        if (!folder.prefix().isEmpty()) {
            detail.put("object", Map.of("key", List.of(Map.of("prefix", folder.prefix()))));
        }
        Rule rule = Rule.Builder.create(scope, name + "ObjectsCreatedIn" + id)
                .eventPattern(EventPattern.builder()
                        .source(List.of("aws.s3"))
                        .detailType(List.of("Object Created"))
                        .detail(detail)
                        .build())
                .build();
        // CDK's own target would add a statement for this rule to each queue's policy.
        ((CfnRule) requireNonNull(rule.getNode().getDefaultChild()))
                .setTargets(List.of(CfnRule.TargetProperty.builder()
                        .id("Target0")
                        .arn(queue.getQueueArn())
                        .deadLetterConfig(CfnRule.DeadLetterConfigProperty.builder()
                                .arn(undelivered.getQueueArn())
                                .build())
                        .build()));
        rule.getNode().addDependency(queue, undelivered);
    }
}
