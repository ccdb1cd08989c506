package io.gluesmith.it.undo;

import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.config.Engine;
import io.gluesmith.it.memory.Call;
import io.gluesmith.it.memory.InMemoryLake;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LongHistoryTest {
    private final InMemoryLake lake = new InMemoryLake();

    @Test
    void ofAThousandRunsTheNewestTenAreShownInAFewRequests() {
        lake.parquet("s/t/" + lake.change(1) + ".parquet", "SELECT 1 AS id");
        String run = lake.sync(Engine.DIRECT).run().orElseThrow();
        for (String key :
                lake.stateKeys().stream().filter(entry -> entry.contains(run)).toList()) {
            String entry = lake.s3
                    .getObjectAsBytes(get -> get.bucket(lake.name).key(key))
                    .asUtf8String();
            IntStream.range(1_001, 2_000)
                    .mapToObj(i -> "20200101-00000" + i + "-abcdef")
                    .forEach(older -> lake.text(key.replace(run, older), entry.replace(run, older)));
        }

        List<Call> calls = lake.callsDuring(
                () -> assertThat(lake.run("history", "--schema", "s").out().lines())
                        .startsWith(
                                "History of s in ap-south-1: 10 runs, and up to 990 older. To see more, raise --limit.",
                                "",
                                run + "  sync  ok"));

        assertThat(calls).hasSizeLessThan(30);
        assertThat(lake.run("history", "--schema", "s", "--limit", "11").out()).contains("11 runs");
        assertThat(lake.run("history", "--schema", "s", "--json").json().path("runs"))
                .hasSize(1_000);
    }
}
