package io.gluesmith.cli.endpoint;

import java.util.ArrayList;
import java.util.List;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.services.databasemigration.DatabaseMigrationClient;
import software.amazon.awssdk.services.databasemigration.model.DatabaseMigrationException;
import software.amazon.awssdk.services.databasemigration.model.DescribeEndpointsRequest;
import software.amazon.awssdk.services.databasemigration.model.DescribeEndpointsResponse;
import software.amazon.awssdk.services.databasemigration.model.DescribeReplicationConfigsRequest;
import software.amazon.awssdk.services.databasemigration.model.DescribeReplicationConfigsResponse;
import software.amazon.awssdk.services.databasemigration.model.DescribeReplicationTasksRequest;
import software.amazon.awssdk.services.databasemigration.model.DescribeReplicationTasksResponse;
import software.amazon.awssdk.services.databasemigration.model.Endpoint;
import software.amazon.awssdk.services.databasemigration.model.ReplicationConfig;
import software.amazon.awssdk.services.databasemigration.model.ReplicationTask;
import software.amazon.awssdk.services.databasemigration.model.S3Settings;

/** An account with one source, and one target on s3://lake/. */
final class FakeDms implements DatabaseMigrationClient {
    final S3Settings.Builder s3 = S3Settings.builder().bucketName("lake");
    String sourceEngine = "mysql";
    boolean deniesServerless;

    private final List<ReplicationTask> tasks = new ArrayList<>();
    private final List<ReplicationConfig> serverless = new ArrayList<>();

    void task(String name, String type, String settings, String mappings) {
        tasks.add(ReplicationTask.builder()
                .replicationTaskIdentifier(name)
                .sourceEndpointArn("arn:source")
                .targetEndpointArn("arn:target")
                .migrationType(type)
                .replicationTaskSettings(settings)
                .tableMappings(mappings)
                .build());
    }

    void serverless(String name, String settings, String mappings) {
        serverless.add(ReplicationConfig.builder()
                .replicationConfigIdentifier(name)
                .sourceEndpointArn("arn:source")
                .targetEndpointArn("arn:target")
                .replicationType("full-load-and-cdc")
                .replicationSettings(settings)
                .tableMappings(mappings)
                .build());
    }

    @Override
    public DescribeEndpointsResponse describeEndpoints(DescribeEndpointsRequest request) {
        return DescribeEndpointsResponse.builder()
                .endpoints(
                        endpoint("source", sourceEngine).build(),
                        endpoint("target", "s3").s3Settings(s3.build()).build())
                .build();
    }

    private static Endpoint.Builder endpoint(String type, String engine) {
        return Endpoint.builder()
                .endpointIdentifier(type)
                .endpointArn("arn:" + type)
                .endpointType(type)
                .engineName(engine);
    }

    @Override
    public DescribeReplicationTasksResponse describeReplicationTasks(DescribeReplicationTasksRequest request) {
        return DescribeReplicationTasksResponse.builder()
                .replicationTasks(tasks)
                .build();
    }

    @Override
    public DescribeReplicationConfigsResponse describeReplicationConfigs(DescribeReplicationConfigsRequest request) {
        if (deniesServerless) {
            throw DatabaseMigrationException.builder()
                    .statusCode(400)
                    .awsErrorDetails(AwsErrorDetails.builder()
                            .errorCode("AccessDeniedException")
                            .errorMessage("Not authorized.")
                            .build())
                    .build();
        }
        return DescribeReplicationConfigsResponse.builder()
                .replicationConfigs(serverless)
                .build();
    }

    @Override
    public String serviceName() {
        return SERVICE_NAME;
    }

    @Override
    public void close() {}
}
