package io.gluesmith.core.model.schema;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ColumnPlanTest {
    @Test
    void addsAtTheEndAndNeverRemoves() {
        ColumnPlan plan = ColumnPlan.of(
                columns("id int", "gone date"), List.of(version("f", "Op string", "ID bigint")), Map.of(), false);
        assertThat(plan.columns()).isEqualTo(columns("id bigint", "gone date", "op string"));
        assertThat(plan.changes())
                .containsExactly(
                        new ColumnChange("id", Optional.of("int"), "bigint", Optional.of("f")),
                        new ColumnChange("op", Optional.empty(), "string", Optional.of("f")));
    }

    @Test
    void aPublishedColumnKeepsItsTypeInAConflictAndTheRestIsApplied() {
        ColumnPlan plan = ColumnPlan.of(
                columns("id int"),
                List.of(version("old", "id int"), version("new", "id string", "more int")),
                Map.of(),
                false);
        assertThat(plan.columns()).isEqualTo(columns("id int", "more int"));
        assertThat(plan.conflicts())
                .containsExactly(
                        "Column id is published as int, but files hold string (from new), and a query that reads"
                                + " the column in those files fails. Rewrite them, or pin the column's type in gluesmith.yaml.");
    }

    @Test
    void aNewTableTakesTheNewestType() {
        ColumnPlan plan = ColumnPlan.of(
                List.of(), List.of(version("old", "id int"), version("new", "id string")), Map.of(), false);
        assertThat(plan.columns()).isEqualTo(columns("id string"));
        assertThat(plan.conflicts()).singleElement().asString().contains("int (from old)");
    }

    @Test
    void aPinTurnsTheConflictIntoAWarning() {
        ColumnPlan plan = ColumnPlan.of(
                columns("id int"),
                List.of(version("old", "id int"), version("new", "id string")),
                Map.of("id", HiveType.STRING, "idd", HiveType.STRING),
                false);
        assertThat(plan.columns()).isEqualTo(columns("id string"));
        assertThat(plan.conflicts()).isEmpty();
        assertThat(plan.warnings())
                .containsExactly(
                        "Column id is pinned to string, but files hold int (from old), and a query that reads the column in those files fails.",
                        "gluesmith.yaml pins column idd, which the table lacks.");
    }

    private static SchemaVersion version(String file, String... columns) {
        return new SchemaVersion(Optional.of(file), FileSchema.of(columns(columns)));
    }

    private static List<Column> columns(String... columns) {
        return Stream.of(columns)
                .map(text -> new Column(text.split(" ")[0], new HiveType(text.split(" ")[1])))
                .toList();
    }
}
