package io.gluesmith.it.compat;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.gluesmith.core.model.text.Json;
import io.gluesmith.sandbox.aws.LocalAws;
import io.gluesmith.sandbox.tools.Moto;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import software.amazon.awssdk.core.ResponseBytes;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.dynamodb.model.AttributeDefinition;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BillingMode;
import software.amazon.awssdk.services.dynamodb.model.KeySchemaElement;
import software.amazon.awssdk.services.dynamodb.model.KeyType;
import software.amazon.awssdk.services.glue.model.AlreadyExistsException;
import software.amazon.awssdk.services.glue.model.PartitionInput;
import software.amazon.awssdk.services.glue.model.TableInput;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/**
 * What a release left in an account, as a fixture. Objects keep their time and metadata.
 *
 * @param objects by bucket
 * @param tables by database
 * @param items by DynamoDB table
 */
record Snapshot(
        Map<String, List<StoredObject>> objects, Map<String, List<StoredTable>> tables, Map<String, ItemTable> items) {
    private static final ObjectMapper MAPPER =
            Json.MAPPER.copy().setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL);

    /** JSON objects are kept as {@code json}, so that they can be read in the fixture. */
    record StoredObject(String key, Instant modified, Map<String, String> metadata, String base64, JsonNode json) {}

    record StoredTable(JsonNode table, List<JsonNode> partitions) {}

    record ItemTable(List<String> keys, List<JsonNode> items) {}

    static Snapshot in(JsonNode fixture) {
        return MAPPER.convertValue(fixture, Snapshot.class);
    }

    /** Run from a release's own checkout, this makes that release's fixture. Each folder is a bucket, a slash and a prefix. */
    static Snapshot take(LocalAws aws, List<String> folders, List<String> databases, List<String> itemTables) {
        Snapshot snapshot = new Snapshot(new TreeMap<>(), new TreeMap<>(), new TreeMap<>());
        for (String folder : folders) {
            String[] parts = folder.split("/", 2);
            snapshot.objects.put(
                    parts[0],
                    aws
                            .s3()
                            .listObjectsV2Paginator(
                                    list -> list.bucket(parts[0]).prefix(parts[1]))
                            .contents()
                            .stream()
                            .map(object -> read(aws, parts[0], object.key()))
                            .toList());
        }
        for (String database : databases) {
            snapshot.tables.put(
                    database,
                    aws.glue().getTables(get -> get.databaseName(database)).tableList().stream()
                            .map(table -> new StoredTable(
                                    MAPPER.valueToTree(table.toBuilder()),
                                    aws
                                            .glue()
                                            .getPartitions(get ->
                                                    get.databaseName(database).tableName(table.name()))
                                            .partitions()
                                            .stream()
                                            .<JsonNode>map(partition -> MAPPER.valueToTree(partition.toBuilder()))
                                            .toList()))
                            .toList());
        }
        for (String table : itemTables) {
            snapshot.items.put(
                    table,
                    new ItemTable(
                            aws.dynamo().describeTable(get -> get.tableName(table)).table().keySchema().stream()
                                    .map(KeySchemaElement::attributeName)
                                    .toList(),
                            aws.dynamo().scan(scan -> scan.tableName(table)).items().stream()
                                    .<JsonNode>map(item -> MAPPER.valueToTree(AttributeValue.fromM(item).toBuilder()))
                                    .toList()));
        }
        return snapshot;
    }

    /** The keys under a prefix, without it. */
    static List<String> pathsUnder(LocalAws aws, String bucket, String prefix) {
        return aws.s3().listObjectsV2(list -> list.bucket(bucket).prefix(prefix)).contents().stream()
                .map(object -> object.key().substring(prefix.length()))
                .toList();
    }

    private static StoredObject read(LocalAws aws, String bucket, String key) {
        ResponseBytes<GetObjectResponse> object =
                aws.s3().getObjectAsBytes(get -> get.bucket(bucket).key(key));
        boolean json = key.endsWith(".json");
        return new StoredObject(
                key,
                object.response().lastModified(),
                object.response().metadata(),
                json ? null : Base64.getEncoder().encodeToString(object.asByteArray()),
                json ? Json.treeOrMissing(object.asUtf8String()) : null);
    }

    void restore(LocalAws aws) {
        objects.forEach((bucket, stored) -> {
            aws.createLake(bucket);
            stored.forEach(object -> put(aws, bucket, object.key(), object));
        });
        tables.forEach((database, stored) -> {
            createIfAbsent(aws, database);
            stored.forEach(table -> create(aws, database, table));
        });
        items.forEach((name, table) -> create(aws, name, table));
    }

    static void put(LocalAws aws, String bucket, String key, StoredObject object) {
        aws.s3()
                .putObject(
                        put -> put.bucket(bucket)
                                .key(key)
                                .metadata(object.metadata())
                                .overrideConfiguration(call -> call.putHeader(
                                        Moto.LAST_MODIFIED_HEADER,
                                        String.valueOf(object.modified().getEpochSecond()))),
                        RequestBody.fromBytes(
                                object.base64() == null
                                        ? Json.bytes(object.json())
                                        : Base64.getDecoder().decode(object.base64())));
    }

    private static void createIfAbsent(LocalAws aws, String database) {
        try {
            aws.glue().createDatabase(create -> create.databaseInput(input -> input.name(database)));
        } catch (AlreadyExistsException e) {
            // Several fixtures share it, each with a schema of its own.
        }
    }

    private static void create(LocalAws aws, String database, StoredTable stored) {
        TableInput table = MAPPER.convertValue(stored.table(), TableInput.serializableBuilderClass())
                .build();
        aws.glue().createTable(create -> create.databaseName(database).tableInput(table));
        stored.partitions()
                .forEach(partition -> aws.glue()
                        .createPartition(create -> create.databaseName(database)
                                .tableName(table.name())
                                .partitionInput(
                                        MAPPER.convertValue(partition, PartitionInput.serializableBuilderClass())
                                                .build())));
    }

    private static void create(LocalAws aws, String name, ItemTable table) {
        List<KeySchemaElement> keys = table.keys().stream()
                .map(key -> KeySchemaElement.builder()
                        .attributeName(key)
                        .keyType(key.equals(table.keys().get(0)) ? KeyType.HASH : KeyType.RANGE)
                        .build())
                .toList();
        aws.dynamo()
                .createTable(create -> create.tableName(name)
                        .billingMode(BillingMode.PAY_PER_REQUEST)
                        .keySchema(keys)
                        .attributeDefinitions(table.keys().stream()
                                .map(key -> AttributeDefinition.builder()
                                        .attributeName(key)
                                        .attributeType("S")
                                        .build())
                                .toList()));
        table.items()
                .forEach(item -> aws.dynamo()
                        .putItem(put -> put.tableName(name)
                                .item(MAPPER.convertValue(item, AttributeValue.serializableBuilderClass())
                                        .build()
                                        .m())));
    }
}
