package io.gluesmith.core.engine.survey;

import static io.gluesmith.core.model.lake.Lakes.DAILY;
import static io.gluesmith.core.model.lake.Lakes.USERS;
import static io.gluesmith.core.model.lake.Lakes.survey;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gluesmith.core.config.Target;
import io.gluesmith.core.model.finding.Finding;
import io.gluesmith.core.model.lake.FileFormat;
import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.model.lake.Lakes;
import io.gluesmith.core.model.partition.Layout;
import io.gluesmith.core.model.table.Projection;
import java.util.List;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.regions.Region;

class LayoutCoverageTest {
    private static final String CHANGE = "2023/03/01/20230301-000000000.parquet";

    @Test
    void theProjectionSpansTheFoldersThatFilesWillMoveInto() {
        Projection projection = new LayoutCoverage(
                        survey("LOAD00000001.parquet", CHANGE, "20230405-000000000.parquet"), DAILY, true)
                .projection(Target.of(Region.US_EAST_1, USERS, "lake").partitioning(), Lakes.LOADED, LakeFile::modified)
                .orElseThrow();

        assertThat(List.of(projection.oldest(), projection.newest()))
                .extracting(DAILY::value)
                .containsExactly("2023/02/20", "2023/04/05");
    }

    @Test
    void filesThatWillMoveNeedNoWarningAndThoseThatMayNotDo() {
        TableSurvey survey = survey("LOAD00000001.parquet", CHANGE);

        assertThat(new LayoutCoverage(survey, DAILY, true).warnings()).isEmpty();
        assertThat(new LayoutCoverage(survey, DAILY, false).warnings())
                .singleElement()
                .extracting(Finding::text)
                .asString()
                .startsWith("moveFiles is off")
                .contains("LOAD00000001.parquet");
    }

    @Test
    void aStrayIsNamedUnlessTheTableIsUnpartitioned() {
        TableSurvey survey = survey(CHANGE, "backup/export.parquet");

        assertThat(new LayoutCoverage(survey, DAILY, true).warnings())
                .singleElement()
                .asString()
                .contains("backup/export.parquet", "outside the yyyy/MM/dd folders");
        assertThat(new LayoutCoverage(survey, Layout.NONE, true).warnings()).isEmpty();
    }

    @Test
    void onlyFilesThatWillBeReadMustShareAFormat() {
        assertThat(new LayoutCoverage(survey(CHANGE, "backup/export.csv"), DAILY, true).format())
                .isEqualTo(FileFormat.PARQUET);
        assertThatThrownBy(new LayoutCoverage(survey(CHANGE, "LOAD00000001.csv"), DAILY, true)::format)
                .hasMessageContaining("mixes formats");
    }
}
