package io.gluesmith.it.registrar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.text.Json;
import io.gluesmith.it.stack.Synthesized;
import io.gluesmith.it.support.Programs;
import io.gluesmith.it.support.SharedAws;
import io.gluesmith.registrar.catalog.AddPartitionResult;
import io.gluesmith.registrar.catalog.CatalogException;
import io.gluesmith.registrar.catalog.CatalogTable;
import io.gluesmith.registrar.catalog.DesiredPartition;
import io.gluesmith.registrar.hive.HiveServer;
import io.gluesmith.registrar.hive.HiveSettings;
import io.gluesmith.registrar.hive.HiveTable;
import io.gluesmith.registrar.store.FailedAction;
import io.gluesmith.sandbox.aws.LocalAws;
import io.gluesmith.sandbox.functions.InvocationResult;
import io.gluesmith.sandbox.lake.LakeWriter;
import io.gluesmith.testkit.events.Events;
import io.gluesmith.testkit.hive.Hive;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.secretsmanager.SecretsManagerClient;

/** The contract, and all else that needs a HiveServer2. They are in one class so that only one JVM starts it. */
class HiveIT extends CatalogContract {
    private static final String FIRST = "data/wikistats/2008/10/01/a";

    private LocalAws aws;
    private Hive hive;
    private HiveServer server;
    private LakeWriter lake;

    @BeforeEach
    void connect(LocalAws aws, Hive hive) {
        this.aws = aws;
        this.hive = hive;
        this.server = hive.server();
        this.lake = aws.createLake(name);
    }

    @AfterEach
    void disconnect() {
        server.close();
    }

    @Test
    void anEventEndsInHivesOwnRowsAlsoAcrossARestartAndANewHostname(@TempDir Path folder) throws IOException {
        try (RuledLake ruled = ruled(folder, "{port: " + hive.port(HiveSettings.Auth.NONE) + "}")) {
            LakeWriter files = aws.createLake(ruled.name);
            Stream.of("01", "02", "03")
                    .forEach(day -> files.put(FIRST.replace("01", day), (day + "\n").getBytes(UTF_8), Instant.now()));
            String select = "SELECT line, day FROM " + ruled.name + ".wiki";

            ruled.put(rulesAt(Hive.HOST));
            ruled.deliver(FIRST);
            assertThat(ruled.failures())
                    .extracting(FailedAction::refusals)
                    .as("while a new cluster lacks the table")
                    .containsExactly(0);
            hive.createTable(ruled.name, "wiki", new S3Folder(ruled.name, "data/wikistats/"), "day string");
            ruled.deliver();
            assertThat(hive.query(select)).containsExactly(List.of("01", "2008-10-01"));

            hive.stop();
            try {
                assertThat(ruled.deliver(FIRST.replace("01", "02"))).isEmpty();
                IntStream.range(0, 6).forEach(invocation -> ruled.deliver());
                assertThat(ruled.failures()).singleElement().satisfies(failure -> {
                    assertThat(failure.error()).contains("Hive at 127.0.0.1:", "cannot be reached");
                    assertThat(failure.givenUp()).isFalse();
                });
            } finally {
                hive.start();
            }
            ruled.deliver();
            assertThat(hive.query(select)).hasSize(2);

            ruled.put(rulesAt(""));
            ruled.deliver(FIRST.replace("01", "03"));
            assertThat(ruled.failures().get(0).error()).contains("has no record with a Hostname");
            ruled.put(rulesAt("localhost"));
            ruled.deliver();

            assertThat(hive.query(select)).extracting(row -> row.get(0)).containsExactlyInAnyOrder("01", "02", "03");
            assertThat(ruled.failures()).isEmpty();
            assertThat(ruled.calls).containsOnly("Scan", "DescribeTable", "PutItem", "DeleteItem");
        }
    }

    @Test
    void backfillSendsAHundredPartitionsToAStatement(@TempDir Path folder) {
        try (RuledLake ruled = ruled(folder, "{auth: nosasl, port: " + hive.port(HiveSettings.Auth.NOSASL) + "}")) {
            aws.createLake(ruled.name)
                    .putAll(
                            IntStream.range(0, 101)
                                    .mapToObj(i -> "data/wikistats/2008/10/" + i + "/a")
                                    .toList(),
                            "row\n".getBytes(UTF_8));
            hive.createTable(ruled.name, "wiki", new S3Folder(ruled.name, "data/wikistats/"), "day string");
            ruled.put(rulesAt(Hive.HOST));
            int before = hive.statements().size();

            Programs.Result result = ruled.rules("backfill", "s3://" + ruled.name + "/data/");

            assertThat(result.out()).as(result.err()).contains("101 new partitions");
            assertThat(hive.statements().stream().skip(before)).containsExactly("DESCRIBE", "ALTER", "ALTER");
            assertThat(hive.query("SHOW PARTITIONS " + ruled.name + ".wiki")).hasSize(101);
        }
    }

    @Test
    void twoSpellingsOfOneNumberAreOnePartitionAndTextIsNoNumber() {
        hive.createTable(name, "t", folder, "day int, region string");

        Map<DesiredPartition, AddPartitionResult> results =
                found().add(List.of(at("07/", "07", "eu"), at("7/", "7", "eu"), at("x/", "x", "eu")));

        assertThat(results.get(at("07/", "07", "eu"))).isEqualTo(AddPartitionResult.Done.CREATED);
        assertThat(results.get(at("7/", "7", "eu"))).asString().contains("already points to", "t/07/");
        assertThat(results.get(at("x/", "x", "eu"))).asString().contains("Hive refused it", "mayPass=false");
    }

    @Test
    void doctorChecksTheHostThePasswordAndTheCertificate(@TempDir Path folder) {
        String secured = "\n    port: %d\n    auth: ldap\n    secret: %s\n    tls: true\n"
                .formatted(hive.port(HiveSettings.Auth.LDAP), name);
        try (RuledLake ruled = ruled(
                        folder, secured + "    ca: |\n" + hive.certificate().indent(6));
                SecretsManagerClient secrets = aws.configure(
                                SecretsManagerClient.builder(), LocalAws.REGION, LocalAws.ACCESS_KEY)
                        .build()) {
            Supplier<String> doctor = () -> Programs.gluesmith(
                            aws,
                            "doctor",
                            "--config",
                            folder.resolve("gluesmith.yaml").toString())
                    .out();
            ruled.put(RuledLake.RULES);
            assertThat(doctor.get()).contains("FAIL  Hive's host: Cluster \"7\" has no record with a Hostname");

            ruled.put(rulesAt(Hive.HOST));
            assertThat(doctor.get()).contains("ok    Hive's host", "Cannot read the secret " + name);
            secrets.createSecret(secret -> secret.name(name).secretString(Hive.LOGIN.replace("sandbox", "mistyped")));
            assertThat(doctor.get()).contains("refused the login").doesNotContain("mistyped");
            secrets.putSecretValue(secret -> secret.secretId(name).secretString(Hive.LOGIN));
            hive.query("CREATE DATABASE " + ruled.name);
            assertThat(doctor.get()).contains("ok    Hive's login", "None failed.");

            ruled.put(rulesAt("localhost"));
            assertThat(doctor.get()).contains("failed the TLS handshake");
            ruled.put(rulesAt(Hive.HOST));
            ruled.useHive(secured);
            assertThat(doctor.get()).contains("failed the TLS handshake");
        }
    }

    @Test
    void aServerThatNeverAnswersTimesOut() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                HiveServer stuck = new HiveServer(
                        new HiveSettings(
                                silent.getLocalPort(),
                                HiveSettings.Auth.NOSASL,
                                Optional.empty(),
                                false,
                                Optional.empty(),
                                Duration.ofSeconds(1)),
                        Hive.HOST,
                        secret -> "")) {
            assertThatThrownBy(() -> new HiveTable(stuck, "d", "t").find())
                    .isInstanceOfSatisfying(CatalogException.class, error -> {
                        assertThat(error.problem().text()).contains("did not answer within 1 s");
                        assertThat(error.problem().mayPass()).isTrue();
                    });
        }
    }

    @Test
    void theDeployedFunctionReachesHiveWithItsOwnJarAndPolicy(@TempDir Path folder) throws IOException {
        SharedAws.require(Programs.has("node"), "CDK needs Node.js 20 or later on the PATH.");
        try (RuledLake ruled = ruled(
                        folder,
                        "{port: %d, secret: %s}\n  vpc: {subnets: [subnet-0a1b2c3d], securityGroups: [sg-0b1c2d3e]}"
                                .formatted(hive.port(HiveSettings.Auth.NONE), name));
                SecretsManagerClient secrets = aws.configure(
                                SecretsManagerClient.builder(), LocalAws.REGION, LocalAws.ACCESS_KEY)
                        .build()) {
            secrets.createSecret(secret -> secret.name(name).secretString(Hive.LOGIN));
            aws.createLake(ruled.name).put(FIRST, "hello\n".getBytes(UTF_8), Instant.now());
            hive.createTable(ruled.name, "wiki", new S3Folder(ruled.name, "data/wikistats/"), "day string");
            ruled.put(rulesAt(Hive.HOST));
            Synthesized stack = new Synthesized(name, Files.readString(folder.resolve("gluesmith.yaml")));

            InvocationResult result = stack.invokeAlone(aws, Json.write(Events.batch(ruled.name, List.of(FIRST))));

            assertThat(result.failed()).as(result.payload()).isFalse();
            assertThat(hive.query("SELECT line FROM " + ruled.name + ".wiki")).containsExactly(List.of("hello"));
            assertThat(stack.template.only("Lambda::Function").path("VpcConfig").toString())
                    .contains("subnet-0a1b2c3d", "sg-0b1c2d3e");
            assertThat(stack.template.json().toString()).doesNotContain("glue:");
        }
    }

    private RuledLake ruled(Path folder, String settings) {
        RuledLake ruled = new RuledLake(aws, folder);
        ruled.useHive(settings);
        return ruled;
    }

    private static String rulesAt(String host) {
        return "[{\"ClusterID\": 7, \"SchemaName\": \"ClusterSetting\", \"Hostname\": \"" + host + "\"},"
                + RuledLake.RULES.substring(1);
    }

    @Override
    void createTable() {
        hive.createTable(name, "t", folder, "day string, region string");
    }

    @Override
    CatalogTable table(String database, String table) {
        return new HiveTable(server, database, table);
    }

    @Override
    List<List<String>> valuesOfRows() {
        return hive.query("SELECT day, region FROM " + name + ".t");
    }

    @Override
    DesiredPartition poison() {
        return at("default/", "d", "__HIVE_DEFAULT_PARTITION__");
    }

    @Override
    LakeWriter lake() {
        return lake;
    }
}
