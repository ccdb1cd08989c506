package io.gluesmith.core.read.dms;

import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.model.lake.FileRole;
import java.time.LocalDateTime;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DmsFileNamingTest {
    @ParameterizedTest
    @CsvSource({
        "LOAD0000000A.parquet, LOAD0000000A",
        "SEGMENT1_LOAD00000001.csv.gz, SEGMENT1_LOAD00000001",
        "LOAD00000001-0123456789ab.parquet, LOAD00000001",
        "p.2023_LOAD00000001.parquet, p.2023_LOAD00000001"
    })
    void knowsALoadBySegmentAndCounter(String name, String identity) {
        assertThat(DmsFileNaming.DMS.roleOf(name)).isEqualTo(new FileRole.Load(identity));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"20221023-013830913.parquet", "20221023-0138309131.csv", "20221023-013830913-0123456789ab.csv"})
    void readsAChangeFilesTime(String name) {
        assertThat(DmsFileNaming.DMS.roleOf(name))
                .isEqualTo(new FileRole.Change(LocalDateTime.parse("2022-10-23T01:38:30")));
    }

    @ParameterizedTest
    @CsvSource({"awsdms_status, true", "s3_validation_failures, true", "s3_validation, false", "orders, false"})
    void knowsTheFoldersOfDmssOwnRecords(String folder, boolean internal) {
        assertThat(DmsFileNaming.DMS.isInternal(folder)).isEqualTo(internal);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UPLOAD00000001.parquet", "LOAD1.parquet", "20221323-013830913.parquet", "part-0.parquet"})
    void takesNoOtherNameForDmss(String name) {
        assertThat(DmsFileNaming.DMS.roleOf(name)).isEqualTo(new FileRole.Other());
    }
}
