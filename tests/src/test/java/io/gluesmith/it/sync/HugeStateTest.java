package io.gluesmith.it.sync;

import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.config.Engine;
import io.gluesmith.core.model.finding.FindingKind;
import io.gluesmith.core.model.report.Report;
import io.gluesmith.core.model.report.TableOutcome;
import io.gluesmith.it.memory.Call;
import io.gluesmith.it.memory.InMemoryLake;
import io.gluesmith.it.support.Lake;
import java.io.InputStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.sync.ResponseTransformer;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

class HugeStateTest {
    private final InMemoryLake lake = new InMemoryLake();

    @Test
    void anObjectTooLargeForTheHeapIsNamedAndNotFetchedAndTheOtherTablesGoOn() {
        Stream.of("s/huge/", "s/usual/")
                .forEach(table -> lake.parquet(table + lake.change(2) + ".parquet", "SELECT 1 AS id"));
        lake.sync(Engine.DIRECT);
        lake.parquet("s/usual/" + lake.change(1) + ".parquet", "SELECT 1 AS id, 'gold' AS tier");

        Report report = lake.intercepting(
                call -> call.operation().equals("GetObject") && call.key().endsWith("/huge.json")
                        ? terabyte(call)
                        : call.send(),
                () -> lake.sync(Engine.DIRECT));

        assertThat(Lake.table(report, "s_huge").findings()).singleElement().satisfies(finding -> {
            assertThat(finding.kind()).isEqualTo(FindingKind.UNREADABLE_STATE);
            assertThat(finding.problem()).contains("huge.json because it has 1", "an eighth of Java's heap");
        });
        assertThat(Lake.table(report, "s_usual").status()).isEqualTo(TableOutcome.UPDATED);
    }

    @SuppressWarnings("unchecked") // The call is one of getObject.
    private static Object terabyte(Call call) {
        try {
            InputStream unreadable = InputStream.nullInputStream();
            unreadable.close();
            return ((ResponseTransformer<GetObjectResponse, ?>) call.arguments().get(1))
                    .transform(
                            GetObjectResponse.builder().contentLength(1L << 40).build(),
                            AbortableInputStream.create(unreadable));
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }
}
