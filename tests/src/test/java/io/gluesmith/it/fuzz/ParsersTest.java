package io.gluesmith.it.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.gluesmith.core.config.ConfigurationFuzz;
import io.gluesmith.core.model.lake.KeyFuzz;
import io.gluesmith.core.read.csv.CsvFuzz;
import io.gluesmith.core.read.parquet.FooterFuzz;
import io.gluesmith.lambdas.webhook.WebhookFuzz;
import io.gluesmith.sandbox.lake.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the fuzz targets on seeded mutations of sound inputs, and leaves those inputs for .ci/fuzz to start from. */
class ParsersTest {
    private static final int MUTATIONS = 3_000;

    private record Target(String name, Consumer<byte[]> parser, List<byte[]> samples) {
        @Override
        public String toString() {
            return name;
        }
    }

    static Stream<Target> targets() throws IOException {
        try (DuckDb duckDb = new DuckDb()) {
            return Stream.of(
                    new Target(
                            "FooterFuzz",
                            FooterFuzz::fuzzerTestOneInput,
                            List.of(
                                    duckDb.parquet(
                                            "SELECT 1.5 AS a, [{'b': MAP {'k': TIME '01:00'}}] AS c, 1::UTINYINT AS d LIMIT 0"),
                                    duckDb.parquet("SELECT 'x' AS a"))),
                    new Target(
                            "CsvFuzz",
                            CsvFuzz::fuzzerTestOneInput,
                            texts("Op,id,Id\r\nI,1,\"a,\"\"b\"\"\"\r\n", "1|x\n2|y")),
                    new Target(
                            "ConfigurationFuzz",
                            ConfigurationFuzz::fuzzerTestOneInput,
                            List.of(Files.readAllBytes(Path.of("../gluesmith.example.yaml")), """
                            targets:
                            - &t {environment: a, region: eu-west-1, lake: "s3://bkt/", database: d, rangeStart: 2020-01-01, csvDelimiter: "|", tables: {s/t: {columns: {c: "map<int,struct<a:date>>"}}}}
                            - {<<: *t, environment: b, timezone: Asia/Seoul}
                            """.getBytes(UTF_8))),
                    new Target(
                            "KeyFuzz",
                            KeyFuzz::fuzzerTestOneInput,
                            texts(
                                    "2023/02/22/07/20230222-071340817.parquet",
                                    "22022023/S_LOAD0000000A.csv",
                                    "dt=2020-12-01/a=%2F/x",
                                    "year=2020/month=12/day=01/x")),
                    new Target("WebhookFuzz", WebhookFuzz::fuzzerTestOneInput, texts("""
                            {"webhookEvent":"jira:issue_updated","changelog":{"id":1,"items":[{"field":"status","toString":"Open"}]},"issue":{"key":"DATA-1","fields":{"e":{"value":"p"},"r":[{"name":"r"}],"s":{"type":"doc","content":[{"text":"s"}]}}}}""", """
                            {"key":"DATA-2","fields":{"status":{"name":"Open"},"created":1700000000000,"updated":"2024-01-01T10:00:00.000+0100","comment":{"comments":[{"body":"x","updated":1}]}}}""")));
        }
    }

    @ParameterizedTest
    @MethodSource("targets")
    void givesAnAnswerOrAClearError(Target target) throws IOException {
        Random random = new Random(target.name().hashCode());
        Path corpus = Files.createDirectories(Path.of("target/fuzz", target.name()));
        for (byte[] sample : target.samples()) {
            Files.write(corpus.resolve("sample-" + Arrays.hashCode(sample)), sample);
            for (int i = 0; i < MUTATIONS; i++) {
                byte[] input = mutated(sample, random);
                assertThatCode(() -> target.parser().accept(input))
                        .as(() -> HexFormat.of().formatHex(input))
                        .doesNotThrowAnyException();
            }
        }
    }

    private static byte[] mutated(byte[] sample, Random random) {
        byte[] bytes = sample.clone();
        for (int edits = random.nextInt(1, 4); edits > 0; edits--) {
            int at = random.nextInt(bytes.length);
            int from = random.nextInt(bytes.length);
            switch (random.nextInt(4)) {
                case 0 -> bytes[at] = (byte) random.nextInt(256);
                case 1 -> bytes[at] = (byte) (bytes[at] ^ (1 << random.nextInt(8)));
                case 2 ->
                    System.arraycopy(
                            bytes, from, bytes, at, Math.min(random.nextInt(8), bytes.length - Math.max(at, from)));
                default -> bytes = random.nextInt(4) == 0 ? Arrays.copyOf(bytes, at + 1) : bytes;
            }
        }
        return bytes;
    }

    private static List<byte[]> texts(String... texts) {
        return Stream.of(texts).map(text -> text.getBytes(UTF_8)).toList();
    }
}
