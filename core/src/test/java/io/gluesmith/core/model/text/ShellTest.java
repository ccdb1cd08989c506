package io.gluesmith.core.model.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShellTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "users",
                "$(echo x)",
                "`echo x`",
                "a b",
                "it's",
                "a;b",
                "*",
                "~",
                "a\nb",
                "é\u001b[2J",
                "!!",
                "\\",
                ""
            })
    void bashReadsAnyWordBackAsOneArgument(String word) throws IOException {
        String quoted = Shell.quoted(word);
        Process bash = new ProcessBuilder("bash").start();
        try (OutputStream script = bash.getOutputStream()) {
            script.write(("printf '<%s>' " + quoted).getBytes(UTF_8));
        }

        assertThat(bash.getInputStream().readAllBytes()).asString(UTF_8).isEqualTo("<" + word + ">");
        assertThat(Words.printable(quoted)).isEqualTo(quoted);
    }

    @Test
    void aPlainValueStandsAsItIsAndOneWithADashIsJoinedToItsOption() {
        assertThat(Shell.option("--lake", "s3://lake/cdc/")).isEqualTo("--lake s3://lake/cdc/");
        assertThat(Shell.option("--table", "--json")).isEqualTo("--table=--json");
    }
}
