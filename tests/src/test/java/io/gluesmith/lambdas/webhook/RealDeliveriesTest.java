package io.gluesmith.lambdas.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.model.text.Json;
import io.gluesmith.it.support.SharedData;
import io.gluesmith.jira.JiraSettings;
import io.gluesmith.jira.JiraSettings.Fields;
import io.gluesmith.jira.JiraSettings.Statuses;
import io.gluesmith.lambdas.webhook.Decision.Ignore;
import io.gluesmith.lambdas.webhook.Decision.Start;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Deliveries that were captured from Jira itself. */
class RealDeliveriesTest {
    private static final Fields FIELDS = new Fields(
            "customfield_10074", "customfield_10075", "customfield_10078", Optional.empty(), Optional.empty());

    @Test
    void aNewTicketStartsWithItsSelectMultiSelectAndTextFields() throws IOException {
        Start start = (Start) decide("cloud-issue-created-many-fields", "KT", "Open");

        assertThat(Json.write(start.input()))
                .isEqualTo(
                        "{\"environment\":\"A\",\"region\":\"1, 2\",\"schema\":\"some value\",\"ticket\":\"KT-22\",\"requestedBy\":\"Example User\"}");
    }

    @Test
    void aTransitionStartsOnlyWhenItLeadsToTheConfiguredStatus() throws IOException {
        Fields filled = new Fields("labels", "description", "summary", Optional.empty(), Optional.empty());

        assertThat(decide("issue-updated-started-working", "TES", "In Progress", filled))
                .isInstanceOf(Start.class);
        assertThat(decide("issue-updated-started-working", "TES", "To Do", filled))
                .isInstanceOf(Ignore.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cloud-comment-created", "server-updated-custom-field"})
    void aCommentOrAnEditOfAnOpenTicketStartsNothing(String delivery) throws IOException {
        assertThat(decide(delivery, "TES", "To Do")).isInstanceOf(Ignore.class);
    }

    private static Decision decide(String delivery, String project, String open) throws IOException {
        return decide(delivery, project, open, FIELDS);
    }

    private static Decision decide(String delivery, String project, String open, Fields fields) throws IOException {
        JiraSettings settings = new JiraSettings(
                URI.create("https://jira.example.com"),
                JiraSettings.Edition.CLOUD,
                "gluesmith/jira",
                project,
                fields,
                new Statuses(open, "Executed", "Not Executed", "Waiting for approval"));
        return new Triage(settings, List.of())
                .decide(Files.readAllBytes(SharedData.path("jira/webhook-" + delivery + ".json")));
    }
}
