package io.gluesmith.core.read.dms;

import static io.gluesmith.core.model.lake.Lakes.DAILY;
import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.model.lake.Lakes;
import java.util.Set;
import java.util.stream.Stream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;

class FullLoadsTest {
    @Test
    void aLoadThatCrossesMidnightRepeatsNothing() {
        assertThat(loads("2023/02/19/LOAD00000001.parquet", "2023/02/20/LOAD00000002.parquet")
                        .repeats())
                .isEmpty();
    }

    @Test
    void aFileWithASuffixRepeatsItsNamesake() {
        assertThat(loads("2023/02/19/LOAD00000001.parquet", "2023/02/19/LOAD00000001-0123456789ab.parquet")
                        .repeats())
                .singleElement()
                .asInstanceOf(InstanceOfAssertFactories.LIST)
                .hasSize(2);
    }

    @Test
    void countersRepeatOnlyWithinTheirSegmentWhateverItIsCalled() {
        assertThat(loads(
                                "LOAD00000001.csv",
                                "east/LOAD00000001.csv",
                                "2023_01_01/LOAD00000001.csv",
                                "2023_01_02/LOAD00000001.csv")
                        .repeats())
                .isEmpty();
    }

    private static FullLoads loads(String... paths) {
        return new FullLoads(Stream.of(paths).map(Lakes::file).toList(), Set.of(DAILY));
    }
}
