package io.gluesmith.registrar.events;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.registrar.register.Registrar;
import io.gluesmith.registrar.register.RegistrationListener;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** The messages of one invocation. There are none when a schedule calls, only to have failures replayed. */
public record SqsBatch(
        @JsonProperty("Records") @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<Message> messages) {

    public record Message(String messageId, String body) {}

    /** See https://docs.aws.amazon.com/lambda/latest/dg/services-sqs-errorhandling.html. */
    public record Reply(List<ItemFailure> batchItemFailures) {}

    public record ItemFailure(String itemIdentifier) {}

    public Reply deliverTo(Registrar registrar, RegistrationListener observer) {
        return deliver(observer::error, created -> {
            Set<S3Folder> unsettled =
                    registrar.handle(created.stream().map(CreatedObject::object).toList(), observer);
            return created.stream()
                    .filter(each -> unsettled.contains(each.object().folder()))
                    .collect(toSet());
        });
    }

    /** The handler gets the objects of all messages, and returns those whose messages must come again. */
    public Reply deliver(Consumer<String> onError, Function<List<CreatedObject>, Set<CreatedObject>> handler) {
        Map<String, List<CreatedObject>> objects = new LinkedHashMap<>();
        Set<String> returned = new LinkedHashSet<>();
        for (Message message : messages) {
            try {
                objects.computeIfAbsent(message.messageId(), id -> new ArrayList<>())
                        .addAll(S3Events.created(message.body()));
            } catch (IllegalArgumentException e) {
                onError.accept("Cannot read message %s because %s. It will end in the dead-letter queue."
                        .formatted(message.messageId(), e.getMessage()));
                returned.add(message.messageId());
            }
        }
        Set<CreatedObject> unsettled =
                handler.apply(objects.values().stream().flatMap(List::stream).toList());
        objects.forEach((id, created) -> {
            if (created.stream().anyMatch(unsettled::contains)) {
                returned.add(id);
            }
        });
        return new Reply(returned.stream().map(ItemFailure::new).toList());
    }
}
