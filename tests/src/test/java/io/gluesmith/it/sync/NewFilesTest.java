package io.gluesmith.it.sync;

import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.config.Engine;
import io.gluesmith.core.model.report.Report;
import io.gluesmith.core.model.report.TableOutcome;
import io.gluesmith.core.model.report.TableReport;
import io.gluesmith.it.memory.InMemoryLake;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The default scan, which reads each file once in its life. */
class NewFilesTest extends NewFilesFixture<InMemoryLake> {

    NewFilesTest() {
        super(new InMemoryLake());
    }

    @Test
    void aChangeFileInTwoDateFoldersIsNamedBySyncAndAudit() {
        lake.parquet("s/t/" + lake.change(2) + ".parquet", "SELECT 1 AS id");
        sync();
        lake.parquet("s/t/" + lake.folder(1) + lake.change(2).substring(10) + ".parquet", "SELECT 1 AS id");

        assertThat(sync().conflicts()).singleElement().asString().contains("2 files", "same name");
        assertThat(lake.run("audit", "--schema", "s").out()).contains("repeated-change");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"{\"version\": 1, | it is damaged", "{\"version\": 99} | a later Gluesmith"})
    void aMemoryThatCannotBeReadIsNamedAndLeftAsItIs(String stored, String cause) {
        lake.parquet("s/t/LOAD00000001.parquet", "SELECT 1 AS id");
        lake.text("_gluesmith/tables/s/t.json", stored);

        TableReport table = sync();

        assertThat(table.status()).isEqualTo(TableOutcome.CREATED);
        assertThat(table.warnings()).singleElement().asString().contains("tables/s/t.json", cause);
        assertThat(lake.s3
                        .getObjectAsBytes(get -> get.bucket(lake.name).key("_gluesmith/tables/s/t.json"))
                        .asUtf8String())
                .isEqualTo(stored);
    }

    @Test
    void everyFolderAndObjectOfASchemaIsPublishedOrNamed() {
        Stream.of("_prisma_migrations/", "/BIC/AZ/", "t/", "t/_default/", "")
                .forEach(folder -> lake.parquet("s/" + folder + "LOAD00000001.parquet", "SELECT 1 AS id"));

        Report report = lake.sync(Engine.DIRECT);

        assertThat(report.warnings())
                .satisfiesExactly(
                        warning -> assertThat(warning).contains("/s// is not published", "starts with /"),
                        warning -> assertThat(warning).contains("_prisma_migrations/ is not published"),
                        warning -> assertThat(warning).contains("No table reads 1 file (LOAD00000001.parquet)"));
        assertThat(report.tables().get(0).warnings())
                .singleElement()
                .asString()
                .contains("_default/LOAD00000001.parquet");
        assertThat(lake.run("audit", "--schema", "s").out())
                .contains("4 findings", "s//BIC/AZ/", "_prisma_migrations", "hidden-file");
    }

    @Test
    void theAuditOfARefusedTableGivesTheRealCause() {
        lake.parquet("s/t/LOAD00000001.parquet", "SELECT 1 AS id");
        lake.text("s/t/LOAD00000002.csv", "2\n");

        assertThat(lake.run("audit", "--schema", "s").out())
                .contains("mixes formats")
                .doesNotContain("Run gluesmith sync");
    }
}
