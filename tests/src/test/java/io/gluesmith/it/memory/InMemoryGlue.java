package io.gluesmith.it.memory;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.glue.model.AlreadyExistsException;
import software.amazon.awssdk.services.glue.model.BatchCreatePartitionRequest;
import software.amazon.awssdk.services.glue.model.BatchCreatePartitionResponse;
import software.amazon.awssdk.services.glue.model.BatchDeletePartitionRequest;
import software.amazon.awssdk.services.glue.model.BatchDeletePartitionResponse;
import software.amazon.awssdk.services.glue.model.BatchUpdatePartitionFailureEntry;
import software.amazon.awssdk.services.glue.model.BatchUpdatePartitionRequest;
import software.amazon.awssdk.services.glue.model.BatchUpdatePartitionRequestEntry;
import software.amazon.awssdk.services.glue.model.BatchUpdatePartitionResponse;
import software.amazon.awssdk.services.glue.model.ConcurrentModificationException;
import software.amazon.awssdk.services.glue.model.CreateDatabaseRequest;
import software.amazon.awssdk.services.glue.model.CreateDatabaseResponse;
import software.amazon.awssdk.services.glue.model.CreateTableRequest;
import software.amazon.awssdk.services.glue.model.CreateTableResponse;
import software.amazon.awssdk.services.glue.model.DeleteTableRequest;
import software.amazon.awssdk.services.glue.model.DeleteTableResponse;
import software.amazon.awssdk.services.glue.model.EntityNotFoundException;
import software.amazon.awssdk.services.glue.model.GetDatabaseRequest;
import software.amazon.awssdk.services.glue.model.GetDatabaseResponse;
import software.amazon.awssdk.services.glue.model.GetPartitionsRequest;
import software.amazon.awssdk.services.glue.model.GetPartitionsResponse;
import software.amazon.awssdk.services.glue.model.GetTableRequest;
import software.amazon.awssdk.services.glue.model.GetTableResponse;
import software.amazon.awssdk.services.glue.model.GetTablesRequest;
import software.amazon.awssdk.services.glue.model.GetTablesResponse;
import software.amazon.awssdk.services.glue.model.GlueException;
import software.amazon.awssdk.services.glue.model.Partition;
import software.amazon.awssdk.services.glue.model.PartitionError;
import software.amazon.awssdk.services.glue.model.PartitionInput;
import software.amazon.awssdk.services.glue.model.PartitionValueList;
import software.amazon.awssdk.services.glue.model.Table;
import software.amazon.awssdk.services.glue.model.TableInput;
import software.amazon.awssdk.services.glue.model.UpdateTableRequest;
import software.amazon.awssdk.services.glue.model.UpdateTableResponse;

/** The calls that Gluesmith makes to Glue's catalog, with no server. {@link GlueContract} holds it to Glue's ways. */
public final class InMemoryGlue implements GlueClient {
    private static final int PAGE = 100;

    private final Map<String, NavigableMap<String, Table>> databases = new HashMap<>();
    private final Map<List<String>, Map<List<String>, Partition>> partitions = new HashMap<>();

    @Override
    public synchronized CreateDatabaseResponse createDatabase(CreateDatabaseRequest request) {
        if (databases.putIfAbsent(request.databaseInput().name(), new TreeMap<>()) != null) {
            throw error(AlreadyExistsException.builder(), "AlreadyExistsException");
        }
        return CreateDatabaseResponse.builder().build();
    }

    @Override
    public synchronized GetDatabaseResponse getDatabase(GetDatabaseRequest request) {
        found(databases.get(request.name()));
        return GetDatabaseResponse.builder()
                .database(database -> database.name(request.name()))
                .build();
    }

    @Override
    public synchronized CreateTableResponse createTable(CreateTableRequest request) {
        Table table = tableOf(request.databaseName(), request.tableInput(), 0);
        if (tables(request.databaseName()).putIfAbsent(table.name(), table) != null) {
            throw error(AlreadyExistsException.builder(), "AlreadyExistsException");
        }
        return CreateTableResponse.builder().build();
    }

    @Override
    public synchronized UpdateTableResponse updateTable(UpdateTableRequest request) {
        Table old =
                found(tables(request.databaseName()).get(request.tableInput().name()));
        if (request.versionId() != null && !request.versionId().equals(old.versionId())) {
            throw error(ConcurrentModificationException.builder(), "ConcurrentModificationException");
        }
        tables(request.databaseName())
                .put(
                        old.name(),
                        tableOf(request.databaseName(), request.tableInput(), Integer.parseInt(old.versionId()) + 1));
        return UpdateTableResponse.builder().build();
    }

    @Override
    public synchronized DeleteTableResponse deleteTable(DeleteTableRequest request) {
        found(tables(request.databaseName()).remove(request.name()));
        partitions.remove(List.of(request.databaseName(), request.name()));
        return DeleteTableResponse.builder().build();
    }

    @Override
    public synchronized GetTableResponse getTable(GetTableRequest request) {
        return GetTableResponse.builder()
                .table(found(tables(request.databaseName()).get(request.name())))
                .build();
    }

    @Override
    public synchronized GetTablesResponse getTables(GetTablesRequest request) {
        Pattern wanted = Pattern.compile(requireNonNullElse(request.expression(), ".*"));
        List<Table> rest =
                tables(request.databaseName())
                        .tailMap(requireNonNullElse(request.nextToken(), ""), false)
                        .values()
                        .stream()
                        .filter(table -> wanted.matcher(table.name()).matches())
                        .toList();
        return rest.size() <= PAGE
                ? GetTablesResponse.builder().tableList(rest).build()
                : GetTablesResponse.builder()
                        .tableList(rest.subList(0, PAGE))
                        .nextToken(rest.get(PAGE - 1).name())
                        .build();
    }

    @Override
    public synchronized GetPartitionsResponse getPartitions(GetPartitionsRequest request) {
        return GetPartitionsResponse.builder()
                .partitions(partitionsOf(request.databaseName(), request.tableName())
                        .values())
                .build();
    }

    @Override
    public synchronized BatchCreatePartitionResponse batchCreatePartition(BatchCreatePartitionRequest request) {
        Map<List<String>, Partition> known = partitionsOf(request.databaseName(), request.tableName());
        List<PartitionError> errors = new ArrayList<>();
        for (PartitionInput input : request.partitionInputList()) {
            if (known.putIfAbsent(input.values(), partitionOf(input)) != null) {
                errors.add(rejection(input.values(), "AlreadyExistsException"));
            }
        }
        return BatchCreatePartitionResponse.builder().errors(errors).build();
    }

    @Override
    public synchronized BatchUpdatePartitionResponse batchUpdatePartition(BatchUpdatePartitionRequest request) {
        Map<List<String>, Partition> known = partitionsOf(request.databaseName(), request.tableName());
        List<BatchUpdatePartitionFailureEntry> errors = new ArrayList<>();
        for (BatchUpdatePartitionRequestEntry entry : request.entries()) {
            if (known.replace(entry.partitionValueList(), partitionOf(entry.partitionInput())) == null) {
                errors.add(BatchUpdatePartitionFailureEntry.builder()
                        .partitionValueList(entry.partitionValueList())
                        .errorDetail(detail -> detail.errorCode("EntityNotFoundException"))
                        .build());
            }
        }
        return BatchUpdatePartitionResponse.builder().errors(errors).build();
    }

    @Override
    public synchronized BatchDeletePartitionResponse batchDeletePartition(BatchDeletePartitionRequest request) {
        Map<List<String>, Partition> known = partitionsOf(request.databaseName(), request.tableName());
        List<PartitionError> errors = new ArrayList<>();
        for (PartitionValueList partition : request.partitionsToDelete()) {
            if (known.remove(partition.values()) == null) {
                errors.add(rejection(partition.values(), "EntityNotFoundException"));
            }
        }
        return BatchDeletePartitionResponse.builder().errors(errors).build();
    }

    private NavigableMap<String, Table> tables(String database) {
        return found(databases.get(database));
    }

    private Map<List<String>, Partition> partitionsOf(String database, String table) {
        found(tables(database).get(table));
        return partitions.computeIfAbsent(List.of(database, table), name -> new LinkedHashMap<>());
    }

    private static Table tableOf(String database, TableInput input, int version) {
        return Table.builder()
                .databaseName(database)
                .name(input.name())
                .versionId(Integer.toString(version))
                .description(input.description())
                .owner(input.owner())
                .retention(input.retention())
                .tableType(input.tableType())
                .storageDescriptor(input.storageDescriptor())
                .partitionKeys(input.partitionKeys())
                .parameters(input.parameters())
                .viewOriginalText(input.viewOriginalText())
                .viewExpandedText(input.viewExpandedText())
                .build();
    }

    private static Partition partitionOf(PartitionInput input) {
        return Partition.builder()
                .values(input.values())
                .storageDescriptor(input.storageDescriptor())
                .parameters(input.parameters())
                .build();
    }

    private static PartitionError rejection(List<String> values, String code) {
        return PartitionError.builder()
                .partitionValues(values)
                .errorDetail(detail -> detail.errorCode(code))
                .build();
    }

    private static <T> T found(T entity) {
        if (entity == null) {
            throw error(EntityNotFoundException.builder(), "EntityNotFoundException");
        }
        return entity;
    }

    private static AwsServiceException error(GlueException.Builder error, String code) {
        error.writableStackTrace(false);
        return error.statusCode(400)
                .awsErrorDetails(AwsErrorDetails.builder()
                        .serviceName("Glue")
                        .errorCode(code)
                        .errorMessage(code)
                        .build())
                .build();
    }

    @Override
    public String serviceName() {
        return SERVICE_NAME;
    }

    @Override
    public void close() {}
}
