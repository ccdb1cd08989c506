package io.gluesmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.gluesmith.core.model.text.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.RandomAccessFile;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the command line does before it needs AWS. */
class MainTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private final Terminal terminal =
            new Terminal(new PrintWriter(out, true), new PrintWriter(err, true), false, false);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sync --scan deep",
                "sync --nonsense",
                "history --limit x",
                "undo",
                "audit --lake nowhere --database d",
                "advise --daily-gb lots",
                "start"
            })
    void aBadRequestIsStillJson(String command) {
        assertThat(Main.run(terminal, (command + " --json").split(" "))).isEqualTo(2);

        JsonNode report = Json.treeOrMissing(out.toString());
        assertThat(report.path("outcome").asText()).isEqualTo("invalid");
        assertThat(err.toString()).contains(report.path("error").asText());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "advise --by {",
                "advise --by {a,b,",
                "sync --scan ",
                "sync --database d --lake ",
                "sync --",
                "advise --daily-gb "
            })
    void aHugeBadValueGetsAShortMessage(String start) {
        assertThat(Main.run(terminal, (start + "x".repeat(50_000)).split(" "))).isEqualTo(2);

        assertThat(err.toString()).hasSizeBetween(20, 1_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sync --environment prod --config", "rules test s3://bucket/key --rules"})
    void aHugeFileIsRefusedAtAStatedLimit(String command, @TempDir Path folder) throws IOException {
        Path file = folder.resolve("huge");
        try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength(3_000_000_000L);
        }

        assertThat(Main.run(
                        terminal,
                        Stream.concat(Stream.of(command.split(" ")), Stream.of(file.toString()))
                                .toArray(String[]::new)))
                .isEqualTo(2);
        assertThat(err.toString()).contains("over the limit of 16 MB");
    }

    @Test
    void jsonSpellsOutWhatCouldSteerATerminalAndKeepsOtherText() {
        String name = "é😀" + Character.toString(0x9b) + Character.toString(0x202e) + Character.toString(0x7f);

        terminal.printJson(List.of(name));

        assertThat(out.toString()).containsIgnoringCase("é😀\\u009b\\u202e\\u007f");
        assertThat(Json.treeOrMissing(out.toString()).path(0).asText()).isEqualTo(name);
    }
}
