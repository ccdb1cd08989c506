package io.gluesmith.sandbox.crawler;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.gluesmith.core.model.text.Json;
import io.gluesmith.sandbox.gateway.AwsError;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;

/**
 * The settings that decide what a crawl does.
 *
 * @param tableLevel the depth of table folders, where the bucket is 1
 */
record CrawlerDefinition(
        String name,
        String role,
        String database,
        String tablePrefix,
        List<Target> targets,
        boolean combinesSchemas,
        OptionalInt tableLevel,
        boolean createsPartitionIndex,
        OnChange onChange,
        OnDelete onDelete) {

    enum OnChange {
        UPDATE_IN_DATABASE,
        MERGE_NEW_COLUMNS,
        LOG
    }

    enum OnDelete {
        DEPRECATE_IN_DATABASE,
        DELETE_FROM_DATABASE,
        LOG
    }

    /** @param prefix empty, or ending in a slash */
    record Target(String bucket, String prefix, List<String> exclusions) {
        String location() {
            return "s3://" + bucket + "/" + prefix;
        }

        boolean excludes(String key) {
            return exclusions.stream()
                    .anyMatch(glob -> FileSystems.getDefault()
                            .getPathMatcher("glob:" + glob)
                            .matches(Path.of(key.substring(prefix.length()))));
        }
    }

    /** Reads the fields of a CreateCrawler request, and refuses what Glue refuses. */
    static CrawlerDefinition parse(JsonNode fields) {
        for (String required : List.of("Name", "Role", "DatabaseName")) {
            if (fields.path(required).asText("").isEmpty()) {
                throw invalid(required + " is required.");
            }
        }
        if (fields.path("Name").asText().length() > 255) {
            throw AwsError.glue("ValidationException", "Name must have length less than or equal to 255.");
        }
        String tablePrefix = fields.path("TablePrefix").asText("");
        if (tablePrefix.length() > 64) {
            throw invalid("TablePrefix cannot be longer than 64 characters.");
        }
        List<Target> targets = fields.at("/Targets/S3Targets")
                .valueStream()
                .map(CrawlerDefinition::target)
                .toList();
        if (targets.isEmpty()) {
            throw invalid("At least one target is required.");
        }
        JsonNode configuration = configuration(fields.path("Configuration").asText(""));
        JsonNode level = configuration.at("/Grouping/TableLevelConfiguration");
        return new CrawlerDefinition(
                fields.path("Name").asText(),
                fields.path("Role").asText(),
                fields.path("DatabaseName").asText(),
                tablePrefix,
                targets,
                configuration.at("/Grouping/TableGroupingPolicy").asText().equals("CombineCompatibleSchemas"),
                level.isMissingNode() ? OptionalInt.empty() : OptionalInt.of(tableLevel(level)),
                configuration.path("CreatePartitionIndex").asBoolean(true),
                onChange(fields, configuration),
                choice(fields.at("/SchemaChangePolicy/DeleteBehavior"), OnDelete.DEPRECATE_IN_DATABASE));
    }

    private static Target target(JsonNode target) {
        String path = target.path("Path").asText("");
        String[] parts = path.replaceFirst("^s3://", "").split("/", 2);
        if (parts[0].isEmpty() || parts[0].contains(":")) {
            throw invalid("Invalid S3 target path: " + path);
        }
        String prefix = parts.length == 1 ? "" : parts[1];
        return new Target(
                parts[0],
                prefix.isEmpty() || prefix.endsWith("/") ? prefix : prefix + "/",
                target.path("Exclusions").valueStream().map(JsonNode::asText).toList());
    }

    private static JsonNode configuration(String text) {
        try {
            JsonNode configuration = Json.MAPPER.readTree(text);
            if (!text.isEmpty() && configuration.path("Version").asDouble() != 1.0) {
                throw invalid("Crawler configuration not valid: Version must be 1.0.");
            }
            return configuration;
        } catch (JsonProcessingException e) {
            throw invalid("Crawler configuration not valid: " + e.getOriginalMessage());
        }
    }

    private static int tableLevel(JsonNode level) {
        if (!level.isInt() || level.asInt() < 1) {
            throw invalid("Crawler configuration not valid: TableLevelConfiguration must be a positive integer.");
        }
        return level.asInt();
    }

    private static OnChange onChange(JsonNode fields, JsonNode configuration) {
        OnChange policy = choice(fields.at("/SchemaChangePolicy/UpdateBehavior"), OnChange.UPDATE_IN_DATABASE);
        String behaviour =
                configuration.at("/CrawlerOutput/Tables/AddOrUpdateBehavior").asText();
        return policy != OnChange.LOG && behaviour.equals("MergeNewColumns") ? OnChange.MERGE_NEW_COLUMNS : policy;
    }

    private static <E extends Enum<E>> E choice(JsonNode value, E otherwise) {
        try {
            return Enum.valueOf(otherwise.getDeclaringClass(), value.asText(otherwise.name()));
        } catch (IllegalArgumentException e) {
            throw invalid("Unknown schema change behavior: " + value.asText());
        }
    }

    private static AwsError invalid(String message) {
        return AwsError.glue("InvalidInputException", message);
    }
}
