package io.gluesmith.it.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.model.text.Json;
import io.gluesmith.it.stack.Deployed;
import io.gluesmith.it.support.Programs;
import io.gluesmith.sandbox.jira.HookDecision;
import io.gluesmith.sandbox.stack.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.sfn.model.HistoryEvent;

/** What a Jira that people really use does to a ticket's way through the stack. */
class RealJiraIT extends EndToEnd {
    RealJiraIT(Deployed stack) {
        super(stack);
    }

    @Test
    void twoSchemasAreTurnedDownAsThat() {
        assertThat(answerTo(jira.fileTicket("prod", "ap-south-1", "sales\r\nbilling")))
                .contains("One schema a ticket: this one names sales, billing.")
                .doesNotContain("\\u");
    }

    @Test
    void aLongRetryAfterIsWaitedOutByTheStateMachine() {
        AtomicInteger calls = new AtomicInteger();
        jira.intercept(request ->
                calls.incrementAndGet() == 1 ? HookDecision.refuse(429, Duration.ofSeconds(150)) : HookDecision.SERVE);

        String ticket = fileTicket();

        assertThat(answerTo(ticket)).contains("There is no schema");
        assertThat(stack.sandbox.latestFor(ticket).history().stream().map(HistoryEvent::stateEnteredEventDetails))
                .filteredOn(state -> state != null && state.name().equals("WaitForJira"))
                .singleElement()
                .satisfies(state -> assertThat(Json.treeOrMissing(state.input())
                                .path("jiraWaitSeconds")
                                .asInt())
                        .isEqualTo(150));
        assertThat(outputOf(stack.sandbox.latestFor(ticket)).path("outcome").asText())
                .isEqualTo("invalid");
    }

    @Test
    void withoutTheTransitionPermissionDoctorAndAnAlarmSaySo(@TempDir Path folder) throws IOException {
        writeTable("users");
        Path file = Files.writeString(
                folder.resolve("gluesmith.yaml"),
                Sandbox.jiraSection(jira)
                        + "targets: [{environment: prod, region: ap-south-1, lake: 's3://e2e-cdc/prod/', database: lake}]");
        jira.allowTransitions(false);
        jira.makeServiceManagement(true);
        try {
            String ticket = jira.fileTicket("prod", "ap-south-1", "nothing");
            answerTo(ticket);
            Programs.Result doctor = Programs.gluesmith(aws, "doctor", "--config", file.toString(), "--json");

            assertThat(stack.function("UpdateJiraTicket").log())
                    .anyMatch(line ->
                            Json.treeOrMissing(line).path("message").asText().startsWith("Cannot move " + ticket));
            assertThat(stack.template.resources("Logs::MetricFilter").values())
                    .filteredOn(filter -> filter.path("FilterPattern").asText().contains("Cannot move *"))
                    .hasSize(2);
            assertThat(stack.template.resources("CloudWatch::Alarm").values())
                    .anyMatch(alarm -> alarm.path("MetricName").asText().equals("TicketsNotMoved"));
            assertThat(doctor.exitCode()).isOne();
            assertThat(doctor.json().path("checks"))
                    .filteredOn(check -> !check.path("ok").asBoolean())
                    .singleElement()
                    .satisfies(
                            check -> assertThat(check.path("detail").asText()).contains("lacks Transition Issues"));
            assertThat(doctor.out()).contains("Set jira.internalComments: true");
        } finally {
            jira.allowTransitions(true);
            jira.makeServiceManagement(false);
        }
    }
}
