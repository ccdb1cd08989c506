package io.gluesmith.cli.endpoint;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.gluesmith.core.model.text.Json;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a task and a Serverless replication both have, under different names: a type, settings and table mappings. */
final class TaskDefinition {
    private final boolean replicatesChanges;
    private final JsonNode settings;
    private final JsonNode mappings;

    TaskDefinition(@Nullable String type, @Nullable String settings, @Nullable String mappings) {
        this.replicatesChanges = !"full-load".equals(type);
        this.settings = Json.treeOrMissing(requireNonNullElse(settings, ""));
        this.mappings = Json.treeOrMissing(requireNonNullElse(mappings, ""));
    }

    boolean replicatesChanges() {
        return replicatesChanges;
    }

    /** Whether the setting at this JSON pointer is given, with this value. */
    boolean has(String pointer, Object value) {
        return settings.at(pointer).asText().equalsIgnoreCase(value.toString());
    }

    Stream<JsonNode> rules(String action) {
        return mappings.path("rules")
                .valueStream()
                .filter(rule -> rule.path("rule-action").asText().equals(action));
    }
}
