package io.gluesmith.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toCollection;

import io.gluesmith.core.aws.client.Parallel;
import io.gluesmith.core.aws.glue.GlueDatabase;
import io.gluesmith.core.config.Configuration;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.text.Digest;
import io.gluesmith.registrar.register.Registrar;
import io.gluesmith.registrar.register.RegistrarClients;
import io.gluesmith.registrar.register.RegistrationListener;
import io.gluesmith.registrar.rules.RulesFile;
import io.gluesmith.registrar.store.RegistrarSettings;
import io.gluesmith.registrar.store.RuleStore;
import io.gluesmith.sandbox.aws.LocalAws;
import io.gluesmith.testkit.events.Events;
import io.gluesmith.testkit.events.HiveTables;
import io.gluesmith.testkit.hive.Hive;
import java.io.PrintWriter;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.glue.GlueClient;

/** Counts the Glue and DynamoDB calls that one registrar, starting cold, makes for a burst of events. */
public final class RegistrarBenchmark {

    static final S3Folder LOGS = new S3Folder("bench-logs", "data/views/");

    private static final int EVENTS = 10_000;
    private static final int PARTITIONS = 100;
    private static final int BATCH = 100;
    private static final LocalDate FIRST_DAY = LocalDate.of(2024, 1, 1);

    private static final String CONFIGURATION = """
            registrar:
              clusterId: bench
              schemaSettings: %1$s_schemas
              tableSettings: %1$s_tables
              buckets: [bench-logs]
              databases: [%1$s]
            """;

    private static final String RULES = """
            [{"ClusterID": "bench", "SchemaName": "%s", "SearchPaths": ["data"]},
             {"ClusterID": "bench", "SchemaName": "ClusterSetting", "Hostname": "127.0.0.1"},
             {"RecordID": "views", "RecordType": "TableConfig", "TableName": "views",
              "PartitionGroupingRules": [[3, "-"]]}]""";

    /** How the events arrive. In order, every batch brings a new partition, which is the costlier case. */
    enum Arrival {
        IN_ORDER("One partition after another"),
        SHUFFLED("Shuffled");

        final String label;

        Arrival(String label) {
            this.label = label;
        }
    }

    /** The scans, of DynamoDB, are among the calls. The partitions are those found in the catalog afterwards. */
    private record Measurement(long calls, long scans, long partitions) {}

    private RegistrarBenchmark() {}

    public static void run(LocalAws aws, PrintWriter out) {
        out.printf(
                Locale.ROOT,
                "| %,d events in batches of %d | Partitions | Glue and DynamoDB calls | Of those, scans |%n",
                EVENTS,
                BATCH);
        out.println("|---|--:|--:|--:|");
        for (Arrival arrival : Arrival.values()) {
            Measurement result = measure(aws, arrival);
            out.printf(
                    Locale.ROOT,
                    "| %s | %d | %d | %d |%n",
                    arrival.label,
                    result.partitions(),
                    result.calls(),
                    result.scans());
        }
        out.flush();
    }

    private static Measurement measure(LocalAws aws, Arrival arrival) {
        String name = "bench_" + Digest.of(UUID.randomUUID().toString());
        HiveTables.create(aws.glue(), name, "views", LOGS, "day");
        Traffic traffic = deliver(aws, name, arrival, "");
        return new Measurement(
                traffic.requests(),
                Collections.frequency(traffic.operations(), "Scan"),
                new GlueDatabase(aws.glue(), name).partitions("views").all().count());
    }

    /** The name is the database's, and the settings are further lines of the registrar section. */
    static Traffic deliver(LocalAws aws, String name, Arrival arrival, String settings) {
        Configuration configuration = Configuration.parse(
                "gluesmith.yaml",
                (CONFIGURATION.formatted(name) + settings).getBytes(UTF_8),
                RegistrarSettings.SECTION);
        new RuleStore(aws.dynamo(), configuration.require(RegistrarSettings.SECTION))
                .put(RulesFile.parse("rules.json", RULES.formatted(name).getBytes(UTF_8)));

        Traffic traffic = new Traffic(aws, name, Duration.ZERO);
        try (traffic;
                GlueClient glue = aws.configure(GlueClient.builder(), LocalAws.REGION, name)
                        .build();
                DynamoDbClient dynamo = aws.configure(DynamoDbClient.builder(), LocalAws.REGION, name)
                        .build()) {
            Registrar registrar = new Registrar(
                    configuration,
                    new RegistrarClients(glue, dynamo, target -> glue, secret -> Hive.LOGIN),
                    Clock.systemUTC());
            RegistrationListener observer = new RegistrationListener(info -> {}, System.err::println, () -> false);
            Parallel.chunks(keys(arrival), BATCH)
                    .forEach(keys -> Events.batch("bench-logs", keys).deliverTo(registrar, observer));
        }
        return traffic;
    }

    private static List<String> keys(Arrival arrival) {
        List<String> keys = IntStream.range(0, EVENTS)
                .mapToObj(event -> "data/views/%s/part-%d"
                        .formatted(
                                FIRST_DAY
                                        .plusDays(event / (EVENTS / PARTITIONS))
                                        .toString()
                                        .replace('-', '/'),
                                event))
                .collect(toCollection(ArrayList::new));
        if (arrival == Arrival.SHUFFLED) {
            Collections.shuffle(keys, new Random(1));
        }
        return keys;
    }
}
