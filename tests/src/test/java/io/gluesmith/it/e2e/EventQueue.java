package io.gluesmith.it.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.model.text.Json;
import io.gluesmith.it.support.SharedAws;
import io.gluesmith.sandbox.aws.LocalAws;
import io.gluesmith.sandbox.functions.HostedFunction;
import io.gluesmith.sandbox.functions.InvocationResult;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.Message;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;

/** A queue in moto, and what Lambda's event source mapping does with it. */
final class EventQueue implements AutoCloseable {

    private final SqsClient sqs;
    private final String url;
    private final HostedFunction function;

    EventQueue(LocalAws aws, HostedFunction function) {
        this.sqs = aws.configure(SqsClient.builder(), LocalAws.REGION, LocalAws.ACCESS_KEY)
                .build();
        this.url = sqs.createQueue(queue -> queue.queueName(SharedAws.unique("events")))
                .queueUrl();
        this.function = function;
    }

    String arn() {
        return sqs.getQueueAttributes(get -> get.queueUrl(url).attributeNames(QueueAttributeName.QUEUE_ARN))
                .attributes()
                .get(QueueAttributeName.QUEUE_ARN);
    }

    void send(String body) {
        sqs.sendMessage(send -> send.queueUrl(url).messageBody(body));
    }

    /** Invokes the function with what is waiting. Returns how many messages it sent back, which are visible again. */
    int deliver() {
        List<Message> messages = sqs.receiveMessage(
                        receive -> receive.queueUrl(url).maxNumberOfMessages(10).visibilityTimeout(0))
                .messages();
        InvocationResult result = function.invoke(Json.write(Map.of(
                "Records",
                messages.stream()
                        .map(message -> Map.of(
                                "messageId", message.messageId(), "body", message.body(), "eventSource", "aws:sqs"))
                        .toList())));
        assertThat(result.failed()).as(result.payload()).isFalse();
        List<String> returned =
                Json.treeOrMissing(result.payload()).path("batchItemFailures").findValuesAsText("itemIdentifier");
        messages.stream()
                .filter(message -> !returned.contains(message.messageId()))
                .forEach(message ->
                        sqs.deleteMessage(delete -> delete.queueUrl(url).receiptHandle(message.receiptHandle())));
        return returned.size();
    }

    @Override
    public void close() {
        sqs.close();
    }
}
