package io.gluesmith.core.engine.scan;

import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.model.lake.Lakes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SchemaBisectorTest {
    private final List<LakeFile> files = IntStream.range(0, 1_000)
            .mapToObj(i -> Lakes.file("20230301-000000%03d.parquet".formatted(i)))
            .toList();
    private final AtomicInteger reads = new AtomicInteger();

    @Test
    void filesThatAreAllAlikeCostTwoReads() {
        assertThat(firstFiles(index -> "same")).containsExactly(0);
        assertThat(reads).hasValue(2);
    }

    @Test
    void eachChangeIsFoundAtItsFirstFileInAFewReads() {
        assertThat(firstFiles(index -> index < 300 ? "a" : index < 301 ? "b" : "c"))
                .containsExactly(0, 300, 301);
        assertThat(reads).hasValueLessThan(20);
    }

    private List<Integer> firstFiles(IntFunction<String> schemaAt) {
        Map<String, Integer> first = new ConcurrentHashMap<>();
        Function<LakeFile, Optional<?>> read = file -> {
            reads.incrementAndGet();
            first.merge(schemaAt.apply(files.indexOf(file)), files.indexOf(file), Math::min);
            return Optional.of(schemaAt.apply(files.indexOf(file)));
        };
        new SchemaBisector(read, (older, newer) -> List.of()).bisect(files);
        return first.values().stream().sorted().toList();
    }
}
