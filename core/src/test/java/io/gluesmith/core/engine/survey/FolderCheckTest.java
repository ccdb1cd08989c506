package io.gluesmith.core.engine.survey;

import static io.gluesmith.core.model.lake.Lakes.USERS;
import static io.gluesmith.core.model.lake.Lakes.survey;
import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.model.lake.Lakes;
import io.gluesmith.core.read.dms.DmsFileNaming;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class FolderCheckTest {
    @Test
    void aFolderWhoseSubfoldersHoldChangeFilesIsASchema() {
        assertThat(new FolderCheck(survey("orders/2023/03/01/20230301-000000000.parquet"))
                        .byNames()
                        .orElseThrow())
                .contains(
                        "looks like a schema",
                        "The lake is probably s3://lake/cdc/partner_data/, and the schema users.");
    }

    @Test
    void aYearsFolderIsPartOfATable() {
        TableSurvey year = TableSurvey.of(USERS.child("2023"), List.of(Lakes.file("03/01/20230301-000000000.parquet")));

        assertThat(new FolderCheck(year).byNames().orElseThrow()).contains("part of the table " + USERS.uri());
    }

    @Test
    void subfoldersOfLoadsAreSegmentsOnlyIfTheirColumnsAgree() {
        LakeFile east = Lakes.file("east/LOAD00000001.parquet");
        LakeFile west = Lakes.file("west/LOAD00000001.parquet");
        FolderCheck check = new FolderCheck(TableSurvey.of(USERS, List.of(east, west)));

        assertThat(check.byNames()).isEmpty();
        assertThat(check.toRead()).containsExactly(east, west);
        assertThat(check.byColumns(Map.of(east, Set.of("id"), west, Set.of("id"))))
                .isEmpty();
        assertThat(check.byColumns(Map.of(east, Set.of("id", "total"), west, Set.of("id", "email"))))
                .isPresent();
    }

    @Test
    void aReloadInOtherSegmentsMayHaveGainedAColumnWithinTheDay() {
        Instant start = Instant.parse("2023-03-01T08:00:00Z");
        LakeFile first = LakeFile.of(DmsFileNaming.DMS, "LOAD00000001.parquet", 100, "a", start, false);
        LakeFile change =
                LakeFile.of(DmsFileNaming.DMS, "20230301-090000000.parquet", 100, "b", start.plusSeconds(3600), false);
        LakeFile second =
                LakeFile.of(DmsFileNaming.DMS, "east/LOAD00000001.parquet", 100, "c", start.plusSeconds(7200), false);
        Map<LakeFile, Set<String>> columns = Map.of(first, Set.of("id"), second, Set.of("id", "tier"));

        assertThat(new FolderCheck(TableSurvey.of(USERS, List.of(first, change, second))).byColumns(columns))
                .isEmpty();
        assertThat(new FolderCheck(TableSurvey.of(USERS, List.of(first, second))).byColumns(columns))
                .isPresent();
    }
}
