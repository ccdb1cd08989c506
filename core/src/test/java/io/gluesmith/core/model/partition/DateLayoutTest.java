package io.gluesmith.core.model.partition;

import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.model.text.Json;
import java.time.LocalDateTime;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DateLayoutTest {
    @ParameterizedTest
    @CsvSource({
        "yyyy/MM/dd, 2023/02/22/",
        "yyyy-MM-dd-HH, 2023-02-22-07/",
        "yyyy_MM, 2023_02/",
        "MMyyyydd, 02202322/",
        "dd/MM/yyyy, 22/02/2023/",
        "YYYYMMDD, 20230222/",
        "dt=yyyy-MM-dd, dt=2023-02-22/",
        "year=yyyy/month=MM/day=dd, year=2023/month=02/day=22/"
    })
    void namesTheFolderOfAMoment(String layout, String folder) {
        DateLayout dated = (DateLayout) Layout.of(layout);
        assertThat(dated.folderAt(LocalDateTime.parse("2023-02-22T07:13:40")).path())
                .isEqualTo(folder);
    }

    @Test
    void noFolderOfOneLayoutIsTakenForAnothers() {
        Random random = new Random(1);
        for (int i = 0; i < 3000; i++) {
            LocalDateTime time = LocalDateTime.of(1900, 1, 1, 0, 0).plusHours(random.nextInt(199 * 365 * 24));
            for (DateLayout layout : DateLayout.KNOWN) {
                DateFolder folder = layout.folderAt(time);
                assertThat(DateLayout.detect(folder.path() + "file.parquet")).contains(folder);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"2023-02-30/f", "2023/f", "backup/2023/02/22/f", "20230222", "0001-01-01/f", "dt=soon/f"})
    void findsNoDateFolderIn(String path) {
        assertThat(DateLayout.detect(path)).isEmpty();
    }

    @Test
    void survivesBeingStoredAsJson() {
        for (DateLayout layout : DateLayout.KNOWN) {
            assertThat(Json.read(Json.bytes(layout), DateLayout.class)).isEqualTo(layout);
        }
    }
}
