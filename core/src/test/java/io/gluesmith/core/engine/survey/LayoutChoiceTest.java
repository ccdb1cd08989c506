package io.gluesmith.core.engine.survey;

import static io.gluesmith.core.model.lake.Lakes.DAILY;
import static io.gluesmith.core.model.lake.Lakes.survey;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gluesmith.core.model.partition.Layout;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class LayoutChoiceTest {
    private static final String OLD = "20230101-010000000.parquet";
    private static final String NEW = "20230222-071340817.parquet";

    @Test
    void aNewestChangeInADateFolderPartitionsTheTable() {
        assertThat(decide(Optional.empty(), OLD, "2023/02/22/" + NEW)).isEqualTo(DAILY);
    }

    @Test
    void aNewestChangeInTheRootLeavesItUnpartitioned() {
        assertThat(decide(Optional.empty(), "2023/01/01/" + OLD, NEW)).isEqualTo(Layout.NONE);
    }

    @Test
    void aFileThatDmsDidNotWriteHasNoSay() {
        assertThat(decide(Optional.empty(), "2023/01/01/" + OLD, "export.parquet", "backup/" + NEW))
                .isEqualTo(DAILY);
    }

    @Test
    void aTableOfOnlyLoadFilesTakesTheConfiguredLayoutBeforeItsSiblings() {
        assertThat(decide(Optional.of(DAILY), "LOAD00000001.parquet")).isEqualTo(DAILY);
        assertThat(decide(Optional.empty(), "LOAD00000001.parquet")).isEqualTo(Layout.of("yyyyMM"));
    }

    @Test
    void refusesAConfiguredLayoutThatTheNewestChangeContradicts() {
        assertThatThrownBy(() -> decide(Optional.of(DAILY), NEW))
                .hasMessage("Cannot publish s3://lake/cdc/partner_data/users/ because its layout is configured as"
                        + " yyyy/MM/dd, but its newest change file, 20230222-071340817.parquet, is in no date folder"
                        + " (layout: none). Correct layout in gluesmith.yaml, for the target or for this table.");
    }

    @Test
    void mixedLayoutsWaitForTheSettingThatDecides() {
        String[] mixed = {"2023-01-01/" + OLD, "2023/02/22/" + NEW};
        assertThatThrownBy(() -> decide(Optional.empty(), mixed)).hasMessageContaining("Set layout: yyyy/MM/dd");
        assertThat(decide(Optional.of(DAILY), mixed)).isEqualTo(DAILY);
    }

    private static Layout decide(Optional<Layout> configured, String... paths) {
        return LayoutChoice.decide(survey(paths), configured, () -> Layout.of("yyyyMM"));
    }
}
