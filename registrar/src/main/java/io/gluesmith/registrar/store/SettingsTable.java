package io.gluesmith.registrar.store;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.gluesmith.core.aws.client.AwsException;
import io.gluesmith.core.model.report.RefusedException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeDefinition;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BillingMode;
import software.amazon.awssdk.services.dynamodb.model.KeySchemaElement;
import software.amazon.awssdk.services.dynamodb.model.KeyType;
import software.amazon.awssdk.services.dynamodb.model.ResourceInUseException;
import software.amazon.awssdk.services.dynamodb.model.ResourceNotFoundException;
import software.amazon.awssdk.services.dynamodb.model.ScalarAttributeType;
import software.amazon.awssdk.services.dynamodb.model.TableDescription;
import software.amazon.awssdk.services.dynamodb.waiters.DynamoDbWaiter;

/** One DynamoDB table. It may be older than Gluesmith, so its key is asked for and never assumed. */
final class SettingsTable {

    private final DynamoDbClient dynamo;
    private final String name;
    private @Nullable Map<String, ScalarAttributeType> keyTypes;

    SettingsTable(DynamoDbClient dynamo, String name) {
        this.dynamo = dynamo;
        this.name = name;
    }

    /** A consistent read, so that a failure stored by one invocation is seen by the next. */
    List<ObjectNode> scan() {
        try {
            return dynamo.scanPaginator(scan -> scan.tableName(name).consistentRead(true)).items().stream()
                    .map(DynamoItems::json)
                    .toList();
        } catch (ResourceNotFoundException e) {
            throw RefusedException.invalid(
                    "There is no DynamoDB table %s in %s. Run gluesmith rules put, which creates it."
                            .formatted(name, dynamo.serviceClientConfiguration().region()));
        } catch (SdkException e) {
            throw AwsException.of(e);
        }
    }

    void put(ObjectNode record) {
        Map<String, AttributeValue> item = new HashMap<>(DynamoItems.item(record));
        item.putAll(AwsException.translating(() -> keyOf(record)));
        AwsException.translating(() -> dynamo.putItem(put -> put.tableName(name).item(item)));
    }

    void delete(ObjectNode record) {
        AwsException.translating(
                () -> dynamo.deleteItem(delete -> delete.tableName(name).key(keyOf(record))));
    }

    boolean exists() {
        try {
            keyTypes();
            return true;
        } catch (ResourceNotFoundException e) {
            return false;
        } catch (SdkException e) {
            throw AwsException.of(e);
        }
    }

    void createIfAbsent(String partitionKey, String sortKey) {
        if (exists()) {
            return;
        }
        try {
            dynamo.createTable(table -> table.tableName(name)
                    .billingMode(BillingMode.PAY_PER_REQUEST)
                    .keySchema(key(partitionKey, KeyType.HASH), key(sortKey, KeyType.RANGE))
                    .attributeDefinitions(text(partitionKey), text(sortKey)));
        } catch (ResourceInUseException e) {
            // Someone else was quicker.
        } catch (SdkException e) {
            throw AwsException.of(e);
        }
        try (DynamoDbWaiter waiter = dynamo.waiter()) {
            waiter.waitUntilTableExists(table -> table.tableName(name));
        } catch (SdkException e) {
            throw AwsException.of(e);
        }
    }

    private static KeySchemaElement key(String attribute, KeyType type) {
        return KeySchemaElement.builder().attributeName(attribute).keyType(type).build();
    }

    private static AttributeDefinition text(String attribute) {
        return AttributeDefinition.builder()
                .attributeName(attribute)
                .attributeType(ScalarAttributeType.S)
                .build();
    }

    /** In the table's own types, since a ClusterID may be written as a number or as a string. */
    private Map<String, AttributeValue> keyOf(ObjectNode record) {
        Map<String, AttributeValue> key = new HashMap<>();
        keyTypes().forEach((attribute, type) -> {
            String text = record.path(attribute).asText().strip();
            key.put(attribute, type == ScalarAttributeType.N ? AttributeValue.fromN(text) : AttributeValue.fromS(text));
        });
        return key;
    }

    private synchronized Map<String, ScalarAttributeType> keyTypes() {
        if (keyTypes == null) {
            TableDescription table =
                    dynamo.describeTable(describe -> describe.tableName(name)).table();
            List<String> keys = table.keySchema().stream()
                    .map(KeySchemaElement::attributeName)
                    .toList();
            keyTypes = table.attributeDefinitions().stream()
                    .filter(attribute -> keys.contains(attribute.attributeName()))
                    .collect(toMap(AttributeDefinition::attributeName, AttributeDefinition::attributeType));
        }
        return keyTypes;
    }
}
