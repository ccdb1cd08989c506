package io.gluesmith.core.read.olake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gluesmith.core.model.partition.PatternLayout;
import io.gluesmith.core.model.report.RefusedException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OlakeCatalogTest {
    @Test
    void findsAStreamByItsOwnNameOrByItsDestination() {
        OlakeCatalog catalog = parse("""
                {"selected_streams": {"shop": [{"stream_name": "Orders", "partition_regex": "/{country,,}"}, {"stream_name": "users"}]},
                 "streams": [{"stream": {"name": "Orders", "namespace": "shop", "destination_database": "pg_main:shop", "destination_table": "orders"}}]}""");

        assertThat(catalog.patternOf("shop", "Orders")).contains(PatternLayout.of("{country,,}"));
        assertThat(catalog.patternOf("pg_main_shop", "orders")).contains(PatternLayout.of("{country,,}"));
        assertThat(catalog.patternOf("shop", "users")).contains(PatternLayout.of(""));
        assertThat(catalog.patternOf("shop", "other")).isEmpty();
        assertThat(catalog.unmatched("c.json", "shop", List.of("Orders")))
                .containsExactly("c.json has streams without a folder in shop: users.");
        assertThat(catalog.unmatched("c.json", "hr", List.of("t")))
                .containsExactly("c.json has no stream in hr. Its namespaces are: shop, pg_main_shop.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"streams": []} | c.json has no selected_streams.
            {"selected_streams": {"shop": [}} | c.json line 1: this is not valid JSON
            {"selected_streams": {"shop": {}}} | c.json, selected_streams.shop: this must be a list of streams.
            {"selected_streams": {"shop": [{"stream_name": "a"}, {}]}} | c.json, selected_streams.shop, entry 2: stream_name is missing.
            {"selected_streams": {"shop": [{"stream_name": "a", "partition_regex": 7}]}} | c.json, stream shop.a: partition_regex must be text
            {"selected_streams": {"shop": [{"stream_name": "a", "partition_regex": "/{t,,QQ}"}]}} | c.json, stream shop.a: partition_regex cannot be "/{t,,QQ}": at character 6, the granularity
            {"selected_streams": {"shop": [{"stream_name": "a"}, {"stream_name": "a", "partition_regex": "{t,,}"}]}} | c.json, stream shop.a: another stream has its folder
            """)
    void refusesWithTheStreamAndThePlace(String json, String message) {
        assertThatThrownBy(() -> parse(json))
                .isInstanceOf(RefusedException.class)
                .hasMessageStartingWith(message);
    }

    private static OlakeCatalog parse(String json) {
        return OlakeCatalog.parse("c.json", json.getBytes(UTF_8));
    }
}
