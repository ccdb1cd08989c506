package io.gluesmith.jira;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.gluesmith.core.model.text.Json;
import io.gluesmith.it.support.SharedData;
import io.gluesmith.jira.JiraSettings.Edition;
import io.gluesmith.sandbox.jira.JiraRequest;
import io.gluesmith.sandbox.jira.JiraStandIn;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Holds our requests against Atlassian's OpenAPI document, which knows nothing of the stand-in. */
class CloudSpecificationTest {
    private JsonNode specification;

    @BeforeEach
    void readSpecification() throws IOException {
        specification = Json.MAPPER.readTree(
                SharedData.path("jira/cloud-v3.openapi.json").toFile());
    }

    @Test
    void everyRequestOfAnAnswerIsSpecified() throws IOException {
        List<JiraRequest> requests;
        try (JiraStandIn jira = JiraStandIn.start(Edition.CLOUD)) {
            String ticket = jira.fileTicket("prod", "ap-south-1", "shop");
            jira.addComment(ticket, "Any news?");
            new TicketAnswers(jira.settings(), JiraSecret.parse(jira.secretJson()))
                    .answer(ticket, "a run", Reports.tooLongForAComment(), URI.create("https://example.com/run"));
            requests = jira.requests();
        }

        assertThat(requests.stream()
                        .map(sent -> sent.method() + " " + sent.path())
                        .distinct())
                .hasSize(7);
        for (JiraRequest request : requests) {
            JsonNode operation = specification
                    .path("paths")
                    .path(request.path().replace("DATA-1", "{issueIdOrKey}"))
                    .path(request.method().toLowerCase(Locale.ROOT));
            assertThat(operation.isObject()).as(request.path()).isTrue();
            assertThat(operation.path("parameters").findValuesAsText("name"))
                    .containsAll(request.query().keySet());
            if (request.method().equals("POST")) {
                checkBody(operation, request);
            }
        }
    }

    @Test
    void theCheckNoticesABodyOfTheWrongShape() throws IOException {
        JsonNode reference = Json.MAPPER.readTree("{\"$ref\": \"#/components/schemas/Comment\"}");

        assertThat(schema(reference).validate(Json.MAPPER.readTree("{\"properties\": [{\"name\": \"a\"}]}")))
                .isNotEmpty();
    }

    private void checkBody(JsonNode operation, JiraRequest request) throws IOException {
        String type = request.header("Content-Type").split(";")[0];
        JsonNode reference = operation.at("/requestBody/content").path(type).path("schema");
        assertThat(reference.isObject()).as(type).isTrue();
        if (type.equals("application/json")) {
            JsonNode body = Json.MAPPER.readTree(request.body());
            assertThat(schema(reference).validate(body)).isEmpty();
            // These schemas allow any other property, so validation alone would pass a misspelt one.
            JsonNode declared = specification.at(reference.path("$ref").asText().substring(1) + "/properties");
            assertThat(body.properties()).allMatch(property -> declared.has(property.getKey()));
        }
    }

    private Schema schema(JsonNode reference) {
        ObjectNode root = Json.MAPPER.createObjectNode();
        root.putArray("allOf").add(reference);
        root.set("components", specification.path("components"));
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_4).getSchema(root);
    }
}
