package io.gluesmith.core.model.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
    record Entry(List<List<String>> results, Map<String, String> names, Optional<String> outcome) {}

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'results': [null], 'names': {}}",
                "{'results': [[null]], 'names': {}}",
                "{'results': [], 'names': {'a': null}}"
            })
    void aNullAnywhereWithinAStoredRecordIsDamage(String json) {
        assertThatThrownBy(() -> read(json)).isInstanceOf(UncheckedIOException.class);
    }

    @Test
    void anOptionalPartMayBeNull() {
        assertThat(read("{'results': [], 'names': {}, 'outcome': null}").outcome())
                .isEmpty();
    }

    private static Entry read(String json) {
        return Json.readWhole(json.replace('\'', '"').getBytes(UTF_8), Entry.class);
    }
}
