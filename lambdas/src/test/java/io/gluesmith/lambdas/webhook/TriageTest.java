package io.gluesmith.lambdas.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.jira.JiraSettings;
import io.gluesmith.jira.JiraSettings.Fields;
import io.gluesmith.jira.JiraSettings.Statuses;
import io.gluesmith.lambdas.webhook.Decision.Ignore;
import io.gluesmith.lambdas.webhook.Decision.Malformed;
import io.gluesmith.lambdas.webhook.Decision.Start;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** JSON is written here with single quotes. */
class TriageTest {
    static final String SHOP = "'cf_3': 'shop'";
    static final JiraSettings SETTINGS =
            settings("DATA", new Fields("cf_1", "cf_2", "cf_3", Optional.empty(), Optional.empty()), "Open");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ' \\u00a0Partner Data\\u200b\\n'                   | Partner Data
            {'id': '1', 'value': 'shop '}                      | shop
            [{'value': 'shop'}]                                | shop
            [{'value': 'a'}, {'value': 'b'}]                   | a, b
            ['a', ' ', 'b']                                    | a, b
            {'value': 'a', 'child': {'value': 'b'}}            | b
            [{'name': 'shop'}]                                 | shop
            2024                                               | 2024
            '../etc'                                           | ../etc
            {'type': 'doc', 'content': [{'content': [{'text': 'sh'}, {'text': 'op'}]}, {}]} | shop
            null                                               |
            '\\u00a0'                                          |
            []                                                 |
            {'progress': 0}                                    |
            """)
    void readsEveryKindOfFieldAndStartsEvenWithoutAValue(String field, String expected) {
        Start start = (Start) decide(created("DATA-1", "'cf_2': 'eu', 'cf_3': " + field));

        assertThat(start.input().schema().orElse(null)).isEqualTo(expected);
        assertThat(start.input().environment()).isEmpty();
    }

    @Test
    void cutsALongValueVisibly() {
        Start start = (Start) decide(created("DATA-1", "'cf_3': '" + "😀".repeat(300) + "'"));

        assertThat(start.input().schema()).contains("😀".repeat(255) + "…");
    }

    @Test
    void namesEachReopeningOnceHoweverOftenItIsDelivered() {
        Decision first = decide(moved("7", "Executed", "Open"));

        assertThat(first).isInstanceOf(Start.class).isEqualTo(decide(moved("7", "Executed", "OPEN")));
        assertThat(name(moved("7", "Executed", "Open")))
                .isNotIn(name(moved("8", "Executed", "Open")), name(created("DATA-1", SHOP)));
    }

    @Test
    void keepsTheNameWithinWhatStepFunctionsAllows() {
        String project = "P".repeat(200);
        Triage triage = new Triage(settings(project, SETTINGS.fields(), "Open"), List.of());

        assertThat(((Start) triage.decide(json(created(project + "-1", SHOP)))).executionName())
                .matches("[A-Za-z0-9_-]{1,80}");
    }

    @Test
    void ignoresEverythingButNewAndReopenedTickets() {
        assertThat(new String[] {
                    moved("7", "Open", "Executed"),
                    moved("7", "Open", "Open"),
                    moved("7", "Executed", "Open").replace("'jira'", "'custom'"),
                    moved("7", "Executed", "Open").replace("'status'", "'summary'"),
                    created("DATA-1", "'status': {'name': 'Open'}").replace("issue_created", "issue_updated"),
                    created("DATA-1", SHOP).replace("issue_created", "issue_deleted"),
                    created("DATABASE-1", SHOP),
                    "{'webhookEvent': 'user_created'}"
                })
                .allSatisfy(body -> assertThat(decide(body)).isInstanceOf(Ignore.class));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{", "[]", "null", "{} {}", "{}", "{'issue': 1}", "{'key': 'DATA-1/../2'}"})
    void callsABodyWithoutATicketMalformed(String body) {
        assertThat(decide(body)).isInstanceOf(Malformed.class);
    }

    @Nested
    class Automation {
        private static final String OPEN = "'status': {'name': 'Open'}, 'created': 1000000, ";
        private static final String OUR_COMMENT =
                "'comment': {'comments': [{'created': 2000000, 'body': '[Open the Gluesmith execution|x]'}]}, ";

        @Test
        void bothFormatsOfANewTicketAreTheSameRunAsItsWebhook() {
            String ticket = ticket(OPEN + "'updated': '1970-01-01T01:16:40.000+0100', 'cf_1': 'prod'");

            assertThat(decide(ticket))
                    .isEqualTo(decide("{'issue': " + ticket + "}"))
                    .isEqualTo(decide(created("DATA-1", SHOP + ", 'cf_1': 'prod'")));
        }

        @Test
        void onCloudOnlyAChangeOfStatusMakesANewRun() {
            String first = name(ticket(OPEN + "'statuscategorychangedate': 1000300, 'updated': 1000000"));

            assertThat(name(ticket(OPEN + "'statuscategorychangedate': 1000300, 'updated': 2000000")))
                    .isEqualTo(first);
            assertThat(name(ticket(OPEN + "'statuscategorychangedate': 3000000, 'updated': 3000000")))
                    .isNotEqualTo(first);
        }

        @Test
        void onDataCenterOurCommentAndAttachmentStartNothing() {
            String attachment = "'attachment': [{'created': 2000000, 'filename': 'gluesmith-report-1.txt'}], ";

            assertThat(decide(ticket(OPEN + OUR_COMMENT + "'updated': 2000004")))
                    .isInstanceOf(Ignore.class);
            assertThat(decide(ticket(OPEN + attachment + "'updated': 2000004"))).isInstanceOf(Ignore.class);
        }

        @Test
        void onDataCenterAReopeningAfterOurAnswerIsANewRun() {
            assertThat(name(ticket(OPEN + OUR_COMMENT + "'updated': 3000000")))
                    .isNotEqualTo(name(ticket(OPEN + "'updated': 1000000")));
        }

        @Test
        void ourTransitionStartsNothing() {
            assertThat(decide(ticket("'status': {'name': 'Executed'}")))
                    .isEqualTo(new Ignore("The ticket is Executed, not Open."));
            assertThat(name(ticket("'updated': 1"))).isEqualTo(name(ticket("'updated': 2")));
        }

        private static String ticket(String fields) {
            return "{'id': 10, 'key': 'DATA-1', 'fields': {" + SHOP + ", " + fields + "}}";
        }
    }

    static String created(String key, String fields) {
        return "{'webhookEvent': 'jira:issue_created', 'issue': {'id': '10', 'key': '%s', 'fields': {%s}}}"
                .formatted(key, fields);
    }

    private static String moved(String changeId, String from, String to) {
        return """
                {'webhookEvent': 'jira:issue_updated', 'issue': {'id': '10', 'key': 'DATA-1', 'fields': {'cf_3': 'shop'}},
                 'changelog': {'id': '%s', 'items': [{'field': 'resolution'},
                   {'field': 'status', 'fieldtype': 'jira', 'fromString': '%s', 'toString': '%s'}]}}
                """.formatted(changeId, from, to);
    }

    private static String name(String body) {
        return ((Start) decide(body)).executionName();
    }

    private static Decision decide(String body) {
        return new Triage(SETTINGS, List.of()).decide(json(body));
    }

    static byte[] json(String body) {
        return body.replace('\'', '"').getBytes(UTF_8);
    }

    private static JiraSettings settings(String project, Fields fields, String open) {
        return new JiraSettings(
                URI.create("https://jira.example.com"),
                JiraSettings.Edition.CLOUD,
                "gluesmith/jira",
                project,
                fields,
                new Statuses(open, "Executed", "Not Executed", "Waiting for approval"));
    }
}
