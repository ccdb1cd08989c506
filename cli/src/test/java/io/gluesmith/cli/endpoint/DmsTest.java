package io.gluesmith.cli.endpoint;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DmsTest {
    private static final String SOUND_RULES = """
            {"rules": [{"rule-action": "add-column", "expression": "$AR_H_CHANGE_SEQ", "value": "seq"},
                       {"rule-action": "add-before-image-columns"}]}""";

    private final FakeDms account = new FakeDms();
    private final List<String> unread = new ArrayList<>();

    @Test
    void anEndpointThatSetsNothingGetsTheDefaultsOfTheApi() {
        assertThat(draft().lines())
                .map(line -> line.replaceFirst(" +#.*", "").strip())
                .contains(
                        "layout: \"none\"",
                        "timezone: \"UTC\"",
                        "csvDelimiter: \",\"",
                        "csvHeader: false",
                        "csvQuotes: true",
                        "csvNull: \"NULL\"",
                        "csvOp: changes");
    }

    @Test
    void anEmptyNullValueIsNotAnUnsetOne() {
        account.s3.csvNullValue("");

        assertThat(draft().lines()).anyMatch(line -> line.contains("csvNull: \"\""));
    }

    @Test
    void changesHaveNoOpWhereDeletesAreLeftOutAndLoadsHaveNone() {
        account.s3.cdcInsertsAndUpdates(true);

        assertThat(draft().lines()).anyMatch(line -> line.contains("csvOp: none"));
    }

    @Test
    void aBlankTimestampColumnIsNone() {
        account.s3.timestampColumnName(" ");

        assertThat(draft().warnings()).anyMatch(warning -> warning.contains("TimestampColumnName is not set"));
    }

    @Test
    void aServerlessReplicationIsReadAsATaskIs() {
        account.serverless("nightly", "{\"FullLoadSettings\": {\"TargetTablePrepMode\": \"DO_NOTHING\"}}", SOUND_RULES);

        assertThat(draft().lines()).anyMatch(line -> line.contains("sequenceColumn: \"seq\""));
        assertThat(taskWarnings()).singleElement().asString().startsWith("Task nightly: TargetTablePrepMode");
    }

    @Test
    void tasksAreStillReadWhereServerlessReplicationsMayNotBe() {
        account.task("orders", "cdc", "{}", SOUND_RULES);
        account.deniesServerless = true;

        assertThat(draft().lines()).anyMatch(line -> line.contains("sequenceColumn: \"seq\""));
        assertThat(unread).singleElement().asString().contains("dms:DescribeReplicationConfigs");
    }

    private List<String> taskWarnings() {
        return draft().warnings().stream()
                .filter(warning -> warning.startsWith("Task"))
                .toList();
    }

    private ConfigurationDraft draft() {
        Dms dms = new Dms(account);
        return new ConfigurationDraft("ap-south-1", dms.endpoints(), dms.tasks(unread::add));
    }
}
