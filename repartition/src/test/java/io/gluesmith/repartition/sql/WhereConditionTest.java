package io.gluesmith.repartition.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WhereConditionTest {
    @ParameterizedTest
    @ValueSource(strings = {"", "a) OR (b", "(a", "a; DROP TABLE t", "a -- b", "a /* b */", "a = 'b", "\"a = 1"})
    void refusesTextThatIsNotOneExpression(String sql) {
        assertThatThrownBy(() -> new WhereCondition(sql)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void allowsAnythingWithinQuotes() {
        String sql = "\"a)'\" IN ('it''s; -- )', '\"')";

        assertThat(new WhereCondition(sql).sql()).isEqualTo(sql);
    }
}
