package io.gluesmith.lambdas.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.config.Configuration;
import io.gluesmith.jira.JiraSettings;
import io.gluesmith.statemachine.ExecutionInput;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which tickets get a run, which only a plan, and which nothing. JSON is written here with single quotes. */
class ApprovalTest {
    private static final String PROD =
            "'customfield_1': 'prod', 'customfield_2': 'ap-south-1', 'customfield_3': 'shop', 'customfield_4': null, ";
    private static final String CAREFUL = PROD.replace("prod", "careful");
    private static final String OPEN = "'status': {'id': '1', 'name': 'Open'}";
    private static final String WAITING = "'status': {'id': '7', 'name': 'Waiting for approval'}";
    private static final String INTO_OPEN =
            "{'field': 'status', 'from': '7', 'fromString': 'Waiting for approval', 'to': '1', 'toString': 'Open'}";

    private String settings =
            "fields: {environment: customfield_1, region: customfield_2, schema: customfield_3, dryRun: customfield_4}";

    @Test
    void aWaitingTicketOrANewOneForACarefulTargetGetsOnlyItsPlan() {
        for (String body : List.of(
                created(PROD + WAITING),
                created(CAREFUL + OPEN),
                created(CAREFUL.replace("'ap-south-1'", "null") + OPEN),
                sent(PROD + WAITING))) {
            assertThat(input(body))
                    .extracting(ExecutionInput::awaitingApproval, ExecutionInput::dryRun)
                    .containsExactly(true, Optional.of("true"));
        }
        assertThat(input(created(PROD + OPEN)).awaitingApproval()).isFalse();
    }

    @Test
    void itRunsOnEnteringOpen() {
        assertThat(input(updated(CAREFUL + OPEN, INTO_OPEN)))
                .extracting(ExecutionInput::awaitingApproval, ExecutionInput::dryRun)
                .containsExactly(false, Optional.empty());
        assertThat(name(sent(PROD + OPEN))).isNotEqualTo(name(sent(PROD + WAITING)));
    }

    @Test
    void anEditOfTheRequestWhileItWaitsGetsANewPlanEvenIfItPutsAnEarlierValueBack() {
        String edit = "{'field': 'Schema', 'fieldtype': 'custom', 'fieldId': 'customfield_3'}";

        assertThat(input(updated(PROD + WAITING, edit)).awaitingApproval()).isTrue();
        assertThat(name(updated(PROD + WAITING, edit))).isNotEqualTo(name(created(PROD + WAITING)));
        assertThat(input(updated(CAREFUL + OPEN, edit)).awaitingApproval()).isTrue();
        assertThat(decide(updated(PROD + OPEN, edit))).isInstanceOf(Decision.Ignore.class);
        assertThat(decide(updated(PROD + WAITING, edit.replace("_3", "_9")))).isInstanceOf(Decision.Ignore.class);
    }

    @Test
    void onDataCenterAnEditOfACustomFieldGetsAPlanIfTheRequestIsANewOne() {
        String edit = "{'field': 'Schema', 'fieldtype': 'custom'}";
        String other = PROD.replace("shop", "billing");

        assertThat(input(updated(other + WAITING, edit)).awaitingApproval()).isTrue();
        assertThat(name(updated(other + WAITING, edit))).isNotEqualTo(name(created(PROD + WAITING)));
        assertThat(name(updated(PROD + WAITING, edit))).isEqualTo(name(created(PROD + WAITING)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            summary     | 'field': 'summary', 'fieldId': 'summary'
            summary     | 'field': 'summary'
            components  | 'field': 'Component', 'fieldId': 'components'
            components  | 'field': 'Component'
            fixVersions | 'field': 'Fix Version'
            """)
    void anEditOfABuiltInFieldGetsANewPlanOnlyIfTheRequestUsesIt(String id, String item) {
        String body = updated(PROD + "'" + id + "': 'billing', " + WAITING, "{'fieldtype': 'jira', " + item + "}");
        assertThat(decide(body)).isInstanceOf(Decision.Ignore.class);

        settings = settings.replace("customfield_3", id);

        assertThat(input(body))
                .extracting(ExecutionInput::awaitingApproval, ExecutionInput::schema)
                .containsExactly(true, Optional.of("billing"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"project", "Key", "issuetype", "Workflow"})
    void aTicketThatAMoveLandsInOpenGetsOnlyItsPlan(String field) {
        String items = "{'field': '" + field + "', 'fieldtype': 'jira'}, " + INTO_OPEN;

        assertThat(input(updated(CAREFUL + OPEN, items)).awaitingApproval()).isTrue();
        assertThat(input(updated(PROD + OPEN, items)).awaitingApproval()).isTrue();
        assertThat(input(updated(PROD + OPEN, items.replace("'jira'", "'custom'")))
                        .awaitingApproval())
                .isFalse();
    }

    @Test
    void aTicketThatLeavesWaitingNeedsItsApprovalCheckedOnAnyTarget() {
        assertThat(input(updated(PROD + OPEN, INTO_OPEN)).needsApproval()).isTrue();
        assertThat(input(updated(PROD + OPEN, INTO_OPEN.replace("Waiting for approval", "Executed")))
                        .needsApproval())
                .isFalse();
    }

    @Test
    void anImportedTicketAndABugAreIgnored() {
        assertThat(Stream.of(
                        created(PROD + "'status': {'name': 'Executed'}"),
                        created(PROD + "'status': {'name': 'Erledigt', 'statusCategory': {'key': 'done'}}"),
                        created("'customfield_1': null, 'summary': 'A bug', " + OPEN),
                        updated(OPEN, INTO_OPEN)))
                .allSatisfy(body -> assertThat(decide(body)).isInstanceOf(Decision.Ignore.class));
    }

    @Test
    void aDeliveryWithoutTheDryRunFieldIsRefused() {
        ExecutionInput input = input(created(PROD.replace("'customfield_4': null, ", "") + OPEN));

        assertThat(input.refusal().orElseThrow()).startsWith("Jira did not send the dry-run field, customfield_4");
        assertThat(input.dryRun()).contains("true");
    }

    @Test
    void aStatusIsKnownByItsIdOrItsUntranslatedName() {
        String german = "{'field': 'status', 'from': '7', 'fromString': 'Wartet', 'to': '1', 'toString': 'Offen'}";

        assertThat(decide(updated(PROD + "'status': {'id': '1', 'name': 'Offen', 'untranslatedName': 'Open'}", german)))
                .isInstanceOf(Decision.Start.class);
        settings += ", statuses: {open: 1, awaitingApproval: 7}";
        assertThat(input(updated(PROD + "'status': {'id': '1', 'name': 'Offen'}", german))
                        .awaitingApproval())
                .isFalse();
        assertThat(input(created(PROD + "'status': {'id': '7', 'name': 'Wartet'}"))
                        .awaitingApproval())
                .isTrue();
    }

    @Test
    void aRegionIsFoundInAnOptionsWordsOrInACascadingSelect() {
        assertThat(input(created(PROD.replace("'ap-south-1'", "{'value': 'Mumbai (ap-south-1)'}") + OPEN))
                        .region())
                .contains("ap-south-1");
        assertThat(input(created(PROD.replace("'ap-south-1'", "{'value': 'US', 'child': {'value': 'us-gov-west-1'}}")
                                + OPEN))
                        .region())
                .contains("us-gov-west-1");
        assertThat(input(created(PROD.replace("'ap-south-1'", "['ap-south-1', 'us-east-1']") + OPEN))
                        .region())
                .contains("ap-south-1, us-east-1");

        settings = settings.replace("customfield_2", "customfield_1");
        assertThat(input(created(
                        PROD.replace("'prod'", "{'value': 'careful', 'child': {'value': 'Mumbai (ap-south-1)'}}")
                                + OPEN)))
                .extracting(ExecutionInput::environment, ExecutionInput::region, ExecutionInput::awaitingApproval)
                .containsExactly(Optional.of("careful"), Optional.of("ap-south-1"), true);
    }

    private static String created(String fields) {
        return TriageTest.created("DATA-1", fields);
    }

    private static String updated(String fields, String item) {
        return "{'webhookEvent': 'jira:issue_updated', 'issue': %s, 'changelog': {'id': '9', 'items': [%s]}}"
                .formatted(sent(fields), item);
    }

    /** As an Automation rule sends it. */
    private static String sent(String fields) {
        return "{'id': '10', 'key': 'DATA-1', 'fields': {" + fields + "}}";
    }

    private ExecutionInput input(String body) {
        return ((Decision.Start) decide(body)).input();
    }

    private String name(String body) {
        return ((Decision.Start) decide(body)).executionName();
    }

    private Decision decide(String body) {
        Configuration configuration =
                Configuration.parse("gluesmith.yaml", """
                jira: {url: "https://jira.example.com", secret: jira, project: DATA, %s}
                targets:
                  - {environment: prod, region: ap-south-1, lake: "s3://example-cdc/a/", database: a}
                  - {environment: careful, region: ap-south-1, lake: "s3://example-cdc/b/", database: b, approval: true}
                """.formatted(settings).getBytes(UTF_8), JiraSettings.SECTION);
        return new Triage(configuration.require(JiraSettings.SECTION), configuration.targets())
                .decide(TriageTest.json(body));
    }
}
