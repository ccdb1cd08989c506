package io.gluesmith.core.read.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gluesmith.core.model.report.RefusedException;
import io.gluesmith.core.model.schema.Column;
import io.gluesmith.core.model.schema.HiveType;
import io.gluesmith.core.model.settings.SourceTable;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SourceCatalogTest {

    private static final String CLEAN = """
            table_schema,table_name,column_name,ordinal_position,data_type,key_position,numeric_precision,numeric_scale
            sales,Orders,total,2,numeric,,12,2
            sales,Orders,ID,1,int unsigned,1,,
            """;

    private static final SourceTable ORDERS = new SourceTable(
            List.of(new Column("id", new HiveType("bigint")), new Column("total", HiveType.decimal(12, 2))),
            List.of("id"));

    static Stream<String> spellings() {
        return Stream.of(
                CLEAN,
                "\uFEFF" + CLEAN.replace("\n", "\r\n"),
                "sep=;\n" + CLEAN.replace(',', ';'),
                CLEAN.replace(",,", ",NULL,").replace(',', '\t').toUpperCase(Locale.ROOT),
                "Export of sales,,\n\n" + CLEAN.replace(",1,", ",1.0,").replace(",", " , ") + ",,,,,,,\n(2 rows)\n");
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void anExportReadsTheSameHoweverItWasSaved(String text) {
        assertThat(parse(text).table("sales", "orders")).contains(ORDERS);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            key_position | pk      | has no header with the columns
            total,2      | total,x | row 2: ordinal_position is "x", and must be a whole number
            total,2      | id,2    | row 3: sales.Orders has the column id, or its ordinal_position, twice
            ,12,2        | ,12,2,9 | row 2: it has more values than the header has names
            """)
    void aMistakeIsNamedWithItsRow(String right, String wrong, String message) {
        assertThatThrownBy(() -> parse(CLEAN.replace(right, wrong)))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({
        "NUMBER, , , 'decimal(38,10)'",
        "decimal, 65, 2, string",
        "TIMESTAMP(6), , , timestamp",
        "bit, 8, , string",
        "uuid, , , string"
    })
    void aTypeThatMightNotHoldEveryValueIsWidenedOrLeftAsText(
            String name, Integer precision, Integer scale, String type) {
        assertThat(SourceTypes.of(name, Optional.ofNullable(precision), Optional.ofNullable(scale))
                        .text())
                .isEqualTo(type);
    }

    private static SourceCatalog parse(String text) {
        return SourceCatalog.parse("columns.csv", text.getBytes(UTF_8));
    }
}
