package io.gluesmith.bench;

import io.gluesmith.core.model.text.Digest;
import io.gluesmith.registrar.hive.HiveSettings;
import io.gluesmith.sandbox.aws.LocalAws;
import io.gluesmith.testkit.hive.Hive;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.UUID;

/** Counts the statements that Hive is sent for the registrar's burst of events. */
final class HiveBenchmark {
    private HiveBenchmark() {}

    static void run(LocalAws aws, Hive hive, PrintWriter out) {
        out.println("| The same events, to Hive | Partitions | Statements |\n|---|--:|--:|");
        aws.createLake(RegistrarBenchmark.LOGS.bucket());
        for (RegistrarBenchmark.Arrival arrival : RegistrarBenchmark.Arrival.values()) {
            String name = "hive_" + Digest.of(UUID.randomUUID().toString());
            hive.createTable(name, "views", RegistrarBenchmark.LOGS, "day string");
            int before = hive.statements().size();
            RegistrarBenchmark.deliver(aws, name, arrival, "  hive: {port: " + hive.port(HiveSettings.Auth.NONE) + "}");
            int statements = hive.statements().size() - before;
            out.printf(
                    Locale.ROOT,
                    "| %s | %d | %d |%n",
                    arrival.label,
                    hive.query("SHOW PARTITIONS " + name + ".views").size(),
                    statements);
        }
    }
}
