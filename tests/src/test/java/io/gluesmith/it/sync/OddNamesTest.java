package io.gluesmith.it.sync;

import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.config.Engine;
import io.gluesmith.core.model.report.Report;
import io.gluesmith.core.model.report.TableOutcome;
import io.gluesmith.it.memory.InMemoryLake;
import io.gluesmith.it.memory.InMemoryS3;
import io.gluesmith.it.support.Lake;
import org.junit.jupiter.api.Test;

class OddNamesTest {
    private final InMemoryLake lake = new InMemoryLake();

    @Test
    void aFolderWithALineBreakFailsForThatCauseAndTheOthersArePublished() {
        lake.parquet("s/two\nlines/LOAD00000001.parquet", "SELECT 1 AS id");
        lake.parquet("s/plain/LOAD00000001.parquet", "SELECT 1 AS id");

        Report report = lake.sync(Engine.DIRECT);

        assertThat(Lake.table(report, "s_plain").status()).isEqualTo(TableOutcome.CREATED);
        assertThat(Lake.table(report, "s_two_lines").error().orElseThrow())
                .contains("because its name has a line break");
    }

    @Test
    void aFileThatIsListedButNeverServedIsNamed() {
        lake.parquet("s/t/a\nb/LOAD00000001.parquet", "SELECT 1 AS id");

        Report report = lake.intercepting(
                call -> {
                    if (call.operation().equals("GetObject") && call.key().contains("\n")) {
                        throw InMemoryS3.error(404, "NoSuchKey");
                    }
                    return call.send();
                },
                () -> lake.sync(Engine.DIRECT));

        assertThat(report.tables().get(0).error().orElseThrow())
                .contains("s/t/a\nb/LOAD00000001.parquet", "S3 lists it but will not serve it");
    }
}
