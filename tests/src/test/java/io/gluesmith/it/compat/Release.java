package io.gluesmith.it.compat;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.gluesmith.core.model.text.Json;
import io.gluesmith.it.support.Programs;
import io.gluesmith.sandbox.aws.LocalAws;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/** A released commit, and the folder of what it stored and printed. The fixtures were made by running that commit. */
record Release(String folder, Golden golden) {
    /** Commit fd1d10f. Its dry run undercounted the partitions to register. */
    static final Release FORMAT_ONE = new Release(
            "src/test/resources/format-1/",
            new Golden(
                    Set.of(
                            "query",
                            "cure",
                            "report",
                            "count",
                            "bytesScanned",
                            "measures",
                            "options",
                            "time",
                            "run",
                            "id",
                            "started",
                            "undoes",
                            "undoneBy"),
                    "\\d,\\d{3}|(?<=registered )\\d+ partitions?"));

    /** Commit 4538940, which is 0.2.0. Its clock was set to 12 January 2024. */
    static final Release FORMAT_TWO = new Release(
            "src/test/resources/format-2/", new Golden(Set.of("run", "checked"), "\\d,\\d{3}|(?<=has come for )\\d+"));

    String text(String file) {
        try {
            return Files.readString(Path.of(folder, file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    JsonNode fixture(String name) {
        return fixture(name, Map.of());
    }

    /** With other names for those things that a test cannot name as the release's account did. */
    JsonNode fixture(String name, Map<String, String> renamed) {
        String json = text(name + ".json");
        for (Map.Entry<String, String> names : renamed.entrySet()) {
            json = json.replace(names.getKey(), names.getValue());
        }
        return Json.treeOrMissing(json);
    }

    Snapshot snapshot(String name) {
        return Snapshot.in(fixture(name));
    }

    /** Runs today's CLI. The command says {@code FIXTURES/} for this release's folder. */
    Programs.Result run(LocalAws aws, String command) {
        return Programs.gluesmith(aws, command.replace("FIXTURES/", folder).split(" "));
    }

    /** Runs a recorded command again, and returns its JSON, which must hold all that the release printed. */
    JsonNode assertPrintsTheSame(LocalAws aws, JsonNode recorded) {
        String command = recorded.required("command").asText();
        Programs.Result result = run(aws, command);

        assertThat(result.exitCode())
                .as("%s: %s", command, result)
                .isEqualTo(recorded.path("exitCode").asInt());
        golden.assertHolds(result.json(), recorded.path("output"), command + " ");
        return result.json();
    }
}
