package io.gluesmith.core.read.csv;

import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.model.settings.CsvSettings;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class CsvSyntaxTest {
    @Test
    void aHeaderThatIsOnlyLikelyIsNeverSkippedInSilence() {
        CsvFile load = new CsvFile("LOAD00000001.csv", "alice,unknown/bob,42");

        CsvSyntax syntax = CsvSyntax.detect(load.text(), List.of(load.listed()), CsvSettings.DETECT, Optional.empty());

        assertThat(syntax.header()).isTrue();
        assertThat(syntax.doubts())
                .containsExactly(
                        "The first line of LOAD00000001.csv looks like a header, and is skipped. Set csvHeader in gluesmith.yaml to confirm or correct that.");
    }
}
