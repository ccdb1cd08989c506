package io.gluesmith.core.model.partition;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FolderTemplateTest {
    private static final FolderTemplate TEMPLATE = FolderTemplate.parse(
            "v1.0/region=${region}/${day}/", key -> key.equals("day") ? "[0-9]{8}" : FolderTemplate.ANY_VALUE);

    @Test
    void valuesLeadToAFolderAndAFileInItLeadsBack() {
        String folder = TEMPLATE.folderOf(List.of("eu", "20240131"));

        assertThat(TEMPLATE.match(folder + "part-0"))
                .contains(new Layout.Partition(List.of("eu", "20240131"), "v1.0/region=eu/20240131/"));
        assertThat(TEMPLATE.text()).isEqualTo("v1.0/region=${region}/${day}/");
    }

    @Test
    void itsTextIsNeverARegularExpression() {
        assertThat(TEMPLATE.match("v1x0/region=eu/20240131/part-0")).isEmpty();
    }

    @Test
    void itKnowsWhichPrefixesAreWorthListing() {
        assertThat(Stream.of("v1.0/", "v1.0/region=eu/2024", "v2/", "v1.0/region=eu/x")
                        .map(TEMPLATE::isStartOfFolder))
                .containsExactly(true, true, false, false);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a/b", "100%", "k=v", "..", "_x", "$1\\", "서울"})
    void anyValueSurvivesAFoldersName(String value) {
        String name = HiveNames.visible(HiveNames.escape(value));

        assertThat(name).matches("[^._/][^/=]*");
        assertThat(HiveNames.unescape(name)).isEqualTo(value);
    }
}
