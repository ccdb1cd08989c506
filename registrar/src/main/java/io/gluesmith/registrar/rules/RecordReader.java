package io.gluesmith.registrar.rules;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Reads the records of the two settings tables. Attributes that it does not know are ignored. */
public final class RecordReader {

    private RecordReader() {}

    /** A record of the schema settings table. */
    public static RuleRecord schemaSetting(JsonNode record) {
        RecordAttributes attributes = new RecordAttributes(record);
        // Until its search paths are known, any key could be this record's.
        List<String> searchPaths = List.of("");
        try {
            String cluster = attributes.text("ClusterID");
            String name = attributes.text("SchemaName");
            if (name.equals("ClusterSetting")) {
                String host = attributes.textOrBlank("Hostname");
                return new RuleRecord.Cluster(cluster, host.isEmpty() ? Optional.empty() : Optional.of(host));
            }
            searchPaths = attributes.searchPaths();
            if (searchPaths.isEmpty()) {
                throw new IllegalArgumentException("SearchPaths is missing");
            }
            return new RuleRecord.Schema(cluster, name, searchPaths, attributes.ruleFields());
        } catch (IllegalArgumentException e) {
            return new RuleRecord.BrokenSchema(
                    attributes.textOrBlank("ClusterID"),
                    attributes.textOrBlank("SchemaName"),
                    searchPaths,
                    requireNonNull(e.getMessage()));
        }
    }

    /** A record of the table settings table that is not a {@linkplain #isFailure failure}. */
    public static RuleRecord tableSetting(JsonNode record) {
        RecordAttributes attributes = new RecordAttributes(record);
        try {
            String id = attributes.text("RecordID");
            if (id.contains("/")) {
                throw new IllegalArgumentException("RecordID cannot hold a /: give the name of one folder");
            }
            String type = attributes.text("RecordType");
            if (!type.equals("TableConfig")) {
                throw new IllegalArgumentException("RecordType cannot be \"" + type + "\": write TableConfig");
            }
            return new RuleRecord.Table(
                    id, attributes.text("TableName").toLowerCase(Locale.ROOT), attributes.ruleFields());
        } catch (IllegalArgumentException e) {
            return new RuleRecord.BrokenTable(attributes.textOrBlank("RecordID"), requireNonNull(e.getMessage()));
        }
    }

    public static boolean isFailure(JsonNode record) {
        return record.path("RecordType").asText().equals("FailedAction");
    }
}
