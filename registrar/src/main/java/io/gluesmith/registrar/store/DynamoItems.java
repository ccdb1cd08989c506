package io.gluesmith.registrar.store;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Converts between DynamoDB's items and plain JSON, in which records are read and written. */
final class DynamoItems {

    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private DynamoItems() {}

    static ObjectNode json(Map<String, AttributeValue> item) {
        ObjectNode json = NODES.objectNode();
        item.forEach((name, value) -> json.set(name, json(value)));
        return json;
    }

    static Map<String, AttributeValue> item(JsonNode json) {
        return json.propertyStream().collect(toMap(Map.Entry::getKey, property -> value(property.getValue())));
    }

    /** No attribute that is read is binary. */
    private static JsonNode json(AttributeValue value) {
        return switch (value.type()) {
            case S -> NODES.textNode(value.s());
            case N -> NODES.textNode(value.n());
            case BOOL -> NODES.booleanNode(value.bool());
            case M -> json(value.m());
            case L ->
                NODES.arrayNode()
                        .addAll(value.l().stream().map(DynamoItems::json).toList());
            case SS ->
                NODES.arrayNode()
                        .addAll(value.ss().stream().map(NODES::textNode).toList());
            case NUL -> NODES.nullNode();
            // A set has no order, so one of numbers can be no rule. It is passed on as something that is refused.
            default -> NODES.objectNode().put("type", value.type().name());
        };
    }

    private static AttributeValue value(JsonNode json) {
        return switch (json.getNodeType()) {
            case OBJECT -> AttributeValue.fromM(item(json));
            case ARRAY ->
                AttributeValue.fromL(json.valueStream().map(DynamoItems::value).toList());
            case NUMBER -> AttributeValue.fromN(json.asText());
            case BOOLEAN -> AttributeValue.fromBool(json.asBoolean());
            case NULL -> AttributeValue.fromNul(true);
            default -> AttributeValue.fromS(json.asText());
        };
    }
}
