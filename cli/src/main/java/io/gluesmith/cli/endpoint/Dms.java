package io.gluesmith.cli.endpoint;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import io.gluesmith.core.aws.client.AwsException;
import io.gluesmith.core.model.text.Json;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.pagination.sync.SdkIterable;
import software.amazon.awssdk.services.databasemigration.DatabaseMigrationClient;

/** The DMS of one account and region. Its types and errors stop here. */
public final class Dms {

    private final DatabaseMigrationClient client;

    public Dms(DatabaseMigrationClient client) {
        this.client = client;
    }

    /** The targets on S3, by name. */
    public List<Endpoint> endpoints() {
        return all(() -> client.describeEndpointsPaginator(request -> {}))
                .flatMap(page -> page.endpoints().stream())
                .filter(endpoint -> "s3".equalsIgnoreCase(endpoint.engineName())
                        && "target".equalsIgnoreCase(endpoint.endpointTypeAsString()))
                .filter(endpoint ->
                        endpoint.s3Settings() != null && endpoint.s3Settings().bucketName() != null)
                .map(endpoint -> DmsConverter.endpoint(
                        endpoint.endpointIdentifier(), endpoint.endpointArn(), endpoint.s3Settings()))
                .sorted(comparing(Endpoint::name))
                .toList();
    }

    public List<ReplicationTask> tasks() {
        return all(() -> client.describeReplicationTasksPaginator(request -> {}))
                .flatMap(page -> page.replicationTasks().stream())
                .map(task -> DmsConverter.task(
                        task.replicationTaskIdentifier(),
                        task.targetEndpointArn(),
                        !"full-load".equals(task.migrationTypeAsString()),
                        Json.treeOrMissing(requireNonNullElse(task.replicationTaskSettings(), "")),
                        Json.treeOrMissing(requireNonNullElse(task.tableMappings(), ""))))
                .toList();
    }

    /** DMS answers with an error where there is nothing to describe. */
    private static <T> Stream<T> all(Supplier<SdkIterable<T>> pages) {
        try {
            return pages.get().stream().toList().stream();
        } catch (software.amazon.awssdk.services.databasemigration.model.ResourceNotFoundException e) {
            return Stream.empty();
        } catch (SdkException e) {
            throw AwsException.of(e);
        }
    }
}
