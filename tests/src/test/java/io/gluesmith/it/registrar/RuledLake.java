package io.gluesmith.it.registrar;

import io.gluesmith.core.config.Configuration;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.it.support.GlueTables;
import io.gluesmith.it.support.Programs;
import io.gluesmith.it.support.SharedAws;
import io.gluesmith.jira.JiraSettings;
import io.gluesmith.registrar.events.SqsBatch;
import io.gluesmith.registrar.register.Registrar;
import io.gluesmith.registrar.register.RegistrarClients;
import io.gluesmith.registrar.register.RegistrationListener;
import io.gluesmith.registrar.store.FailedAction;
import io.gluesmith.registrar.store.RegistrarSettings;
import io.gluesmith.registrar.store.RuleStore;
import io.gluesmith.sandbox.aws.LocalAws;
import io.gluesmith.sandbox.gateway.AwsError;
import io.gluesmith.sandbox.gateway.AwsRequest;
import io.gluesmith.sandbox.gateway.Filter;
import io.gluesmith.sandbox.gateway.Gateway;
import io.gluesmith.testkit.events.Events;
import io.gluesmith.testkit.events.HiveTables;
import io.gluesmith.testkit.hive.Hive;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.client.config.ClientOverrideConfiguration;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.glue.GlueClient;

/** A bucket, a database and two DynamoDB tables of a test's own, and a registrar over them whose clock stands still. */
final class RuledLake implements AutoCloseable {

    static final String RULES = """
            [{"ClusterID": 7, "SchemaName": "%s", "SearchPaths": ["data"], "PartitionGroupingRules": [[3, "-"]]},
             {"RecordID": "wikistats", "RecordType": "TableConfig", "TableName": "wiki"},
             {"RecordID": "regions", "RecordType": "TableConfig", "TableName": "regions", "Owner": "web",
              "Delimiters": ["/", "="], "PartitionGroupingRules": [["s", 3], [1], ["s", 1], [1]]}]""";

    private static final String SECTION = """
            registrar:
              clusterId: 7
              schemaSettings: %1$s-schemas
              tableSettings: %1$s-tables
              buckets: [%1$s]
              databases: [%1$s]
            """;

    final LocalAws aws;
    final String name = SharedAws.unique("ruled");
    final Queue<String> errors = new ConcurrentLinkedQueue<>();

    /** The registrar's calls, by operation. */
    final Queue<String> calls = new ConcurrentLinkedQueue<>();

    private final Path folder;
    private final Gateway.Registration registration;
    private volatile Filter fault = (request, next) -> next.send(request);
    private Registrar registrar;

    RuledLake(LocalAws aws, Path folder) {
        this.aws = aws;
        this.folder = folder;
        this.registration = aws.intercept((request, next) -> {
            if (!request.caller().equals(name)) {
                return next.send(request);
            }
            calls.add(request.operation());
            return fault.apply(request, next);
        });
        start(write("gluesmith.yaml", SECTION.formatted(name)));
    }

    /** Starts the registrar afresh, with no retries of the SDK's own. */
    void start(Path configuration) {
        Consumer<ClientOverrideConfiguration.Builder> once =
                client -> client.retryStrategy(AwsRetryStrategy.doNotRetry())
                        .defaultProfileFile(ProfileFile.aggregator().build());
        GlueClient glue = aws.configure(GlueClient.builder(), LocalAws.REGION, name)
                .overrideConfiguration(once)
                .build();
        DynamoDbClient dynamo = aws.configure(DynamoDbClient.builder(), LocalAws.REGION, name)
                .overrideConfiguration(once)
                .build();
        registrar = new Registrar(
                Configuration.read(configuration, JiraSettings.SECTION, RegistrarSettings.SECTION),
                new RegistrarClients(glue, dynamo, target -> glue, secret -> Hive.LOGIN),
                Clock.fixed(Instant.parse("2024-01-31T00:00:00Z"), ZoneOffset.UTC));
    }

    /** From now on the registrar has these settings of Hive's, as YAML. */
    void useHive(String settings) {
        start(write("gluesmith.yaml", SECTION.formatted(name) + "  hive: " + settings + "\n"));
    }

    void coldStart() {
        start(folder.resolve("gluesmith.yaml"));
    }

    /** Applies to the registrar's calls from now on. */
    void fault(Filter filter) {
        fault = filter;
    }

    void fail(Predicate<AwsRequest> which, int status, String code) {
        fault((request, next) -> {
            if (which.test(request)) {
                throw new AwsError(status, code, "Not now.");
            }
            return next.send(request);
        });
    }

    void recover() {
        fault((request, next) -> next.send(request));
    }

    void table(String table, String... keys) {
        HiveTables.create(aws.glue(), name, table, new S3Folder(name, "data/" + table + "/"), keys);
    }

    Programs.Result put(String rules) {
        return rules(
                "put", "--rules", write("rules.json", rules.replace("%s", name)).toString());
    }

    Programs.Result rules(String... args) {
        return Programs.gluesmith(
                aws,
                Stream.of(
                                List.of("rules"),
                                List.of(args),
                                List.of(
                                        "--config",
                                        folder.resolve("gluesmith.yaml").toString()))
                        .flatMap(List::stream)
                        .toArray(String[]::new));
    }

    /** One invocation. Returns the keys whose messages go back to the queue. */
    List<String> deliver(String... keys) {
        return deliver(Events.batch(name, List.of(keys)), false);
    }

    List<String> deliver(SqsBatch batch, boolean outOfTime) {
        return batch
                .deliverTo(registrar, new RegistrationListener(info -> {}, errors::add, () -> outOfTime))
                .batchItemFailures()
                .stream()
                .map(SqsBatch.ItemFailure::itemIdentifier)
                .toList();
    }

    /** Each partition's values, joined by |. */
    List<String> partitions(String table) {
        return GlueTables.partitions(aws.glue(), name, table)
                .map(partition -> String.join("|", partition.values()))
                .sorted()
                .toList();
    }

    List<FailedAction> failures() {
        return new RuleStore(
                        aws.dynamo(),
                        Configuration.read(
                                        folder.resolve("gluesmith.yaml"),
                                        JiraSettings.SECTION,
                                        RegistrarSettings.SECTION)
                                .require(RegistrarSettings.SECTION))
                .contents()
                .failures();
    }

    Path write(String file, String content) {
        try {
            return Files.writeString(folder.resolve(file), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        registration.close();
    }
}
