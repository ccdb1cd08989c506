package io.gluesmith.core.aws.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ParallelTest {
    @Test
    void keepsTheOrderOfTheItems() {
        List<Integer> items = IntStream.range(0, 100).boxed().toList();
        assertThat(Parallel.map(items, 7, item -> item)).isEqualTo(items);
    }

    @Test
    void beginsNothingAfterAFailureAndThrowsItAsItWas() {
        List<Integer> begun = new ArrayList<>();
        assertThatThrownBy(() -> Parallel.map(List.of(1, 2, 3), 1, item -> {
                    begun.add(item);
                    throw new IllegalStateException("item " + item);
                }))
                .hasMessage("item 1");
        assertThat(begun).containsExactly(1);
    }
}
