package io.gluesmith.registrar.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.gluesmith.core.model.text.Digest;
import io.gluesmith.core.model.text.Json;
import io.gluesmith.registrar.rules.S3Key;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;

/**
 * A registration that is still owed. All files of a folder share a partition, so one of them stands for the rest.
 *
 * @param table as {@code database.table}, where it is known
 * @param refusals the tries that failed for a cause that will not pass by itself
 * @param givenUp whether it is no longer replayed unasked
 */
public record FailedAction(
        S3Key object,
        Optional<String> table,
        List<String> values,
        String error,
        Instant since,
        int refusals,
        boolean givenUp) {

    /** Empty for a record that another handler wrote. */
    static Optional<FailedAction> of(JsonNode record) {
        try {
            return Optional.of(new FailedAction(
                    S3Key.of(record.path("Object").asText()),
                    Optional.ofNullable(record.path("Table").textValue()),
                    record.path("PartitionValues")
                            .valueStream()
                            .map(JsonNode::asText)
                            .toList(),
                    record.path("Error").asText(),
                    Instant.parse(record.path("Since").asText()),
                    record.path("Refusals").asInt(),
                    record.path("GivenUp").asBoolean()));
        } catch (IllegalArgumentException | DateTimeParseException e) {
            return Optional.empty();
        }
    }

    ObjectNode record(String cluster) {
        ObjectNode record = Json.MAPPER
                .createObjectNode()
                .put(
                        "RecordID",
                        "FailedAction/" + Digest.of(cluster, object.folder().uri()))
                .put("RecordType", "FailedAction")
                .put("ClusterID", cluster)
                .put("Object", object.uri())
                .put("Table", table.orElse(null))
                .put("Error", error)
                .put("Since", since.toString())
                .put("Refusals", refusals)
                .put("GivenUp", givenUp);
        values.forEach(record.putArray("PartitionValues")::add);
        return record;
    }
}
