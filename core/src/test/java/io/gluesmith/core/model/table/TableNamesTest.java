package io.gluesmith.core.model.table;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TableNamesTest {
    @Test
    void replacesEachCharacterThatAthenaDoesNotTake() {
        assertThat(TableNames.of("Sales-EU", "order items.v2 注😀")).isEqualTo("sales_eu_order_items_v2___");
    }

    @Test
    void namesOverGluesLimitStayDistinct() {
        String first = TableNames.of("s", "x".repeat(300) + "1");
        assertThat(first).hasSize(255).startsWith("s_xxx").isNotEqualTo(TableNames.of("s", "x".repeat(300) + "2"));
    }
}
