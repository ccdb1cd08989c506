package io.gluesmith.registrar.rules;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.gluesmith.core.model.report.RefusedException;
import io.gluesmith.core.model.text.TypedText;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A JSON array of records, each of which is sound. Failure records, as in a table's export, are left out. */
public record RulesFile(String source, List<Entry> entries) {

    /**
     * One record.
     *
     * @param position counted from 1
     * @param json as written, so that it is stored with the attributes that others read
     */
    public record Entry(int position, RuleRecord record, ObjectNode json) {}

    /** Throws a {@link RefusedException} that names the first bad record and its field. */
    public static RulesFile read(Path file) {
        return parse(file.toString(), TypedText.bytesOf(file, RefusedException::invalid));
    }

    /** Errors call the file by the name given as its source. */
    public static RulesFile parse(String source, byte[] content) {
        JsonNode array = array(source, content);
        Map<String, Entry> entries = new LinkedHashMap<>();
        for (int position = 1; position <= array.size(); position++) {
            if (!(array.get(position - 1) instanceof ObjectNode json)) {
                throw RefusedException.invalid(
                        "%s, record %d: a record must be a JSON object.".formatted(source, position));
            }
            if (RecordReader.isFailure(json)) {
                continue;
            }

            Entry entry = new Entry(
                    position,
                    isOfTable(json) ? RecordReader.tableSetting(json) : RecordReader.schemaSetting(json),
                    json);
            if (entry.record() instanceof RuleRecord.Broken broken) {
                throw refusal(source, entry, broken.problem());
            }
            Entry twin = entries.put(entry.record().label(), entry);
            if (twin != null) {
                throw refusal(source, entry, "it repeats record " + twin.position() + ", so remove one of them");
            }
        }
        return new RulesFile(source, List.copyOf(entries.values()));
    }

    /** Either kind may carry the other's attributes. A faulty record goes by what it has, so that its error fits. */
    private static boolean isOfTable(JsonNode json) {
        if (json.path("RecordType").asText().equals("TableConfig")) {
            return true;
        }
        boolean ofSchema = json.hasNonNull("SearchPaths")
                || json.path("SchemaName").asText().equals("ClusterSetting");
        return !ofSchema && Stream.of("RecordID", "RecordType", "TableName").anyMatch(json::hasNonNull);
    }

    private static JsonNode array(String source, byte[] content) {
        JsonNode json = TypedText.json(source, content, RefusedException::invalid);
        if (!json.isArray() || json.isEmpty()) {
            throw RefusedException.invalid(source + " must be a JSON array of one or more records: [{...}, {...}].");
        }
        return json;
    }

    public List<RuleRecord> records() {
        return entries.stream().map(Entry::record).toList();
    }

    /**
     * Checks what no record can show alone.
     *
     * @param stored the records that these will join, or replace
     * @throws RefusedException naming the record and its field
     */
    public void requireFitWith(List<RuleRecord> stored) {
        Map<String, RuleRecord> byLabel = new LinkedHashMap<>();
        Stream.concat(stored.stream(), records().stream()).forEach(record -> byLabel.put(record.label(), record));
        List<RuleRecord.Schema> schemas = only(RuleRecord.Schema.class, byLabel.values());
        for (Entry entry : entries) {
            Optional<String> problem = Optional.empty();
            if (entry.record() instanceof RuleRecord.Schema schema) {
                problem = sharedPath(schema, schemas).or(() -> brokenByChange(stored, schemas));
            } else if (entry.record() instanceof RuleRecord.Table table) {
                problem = flawUnderEvery(table, schemas);
            }
            if (problem.isPresent()) {
                throw refuse(entry, problem.get());
            }
        }
    }

    public RefusedException refuse(Entry entry, String problem) {
        return refusal(source, entry, problem);
    }

    /** New defaults must still suit the stored table records that rely on them. */
    private Optional<String> brokenByChange(List<RuleRecord> stored, List<RuleRecord.Schema> schemas) {
        List<RuleRecord.Schema> before = only(RuleRecord.Schema.class, stored);
        List<String> replaced = records().stream().map(RuleRecord::label).toList();
        return only(RuleRecord.Table.class, stored).stream()
                .filter(table -> !replaced.contains(table.label())
                        && flawUnderEvery(table, before).isEmpty())
                .flatMap(
                        table -> flawUnderEvery(table, schemas)
                                .map(flaw -> "it would break the stored " + table.label() + ": " + flaw)
                                .stream())
                .findFirst();
    }

    private static <T> List<T> only(Class<T> kind, Collection<RuleRecord> records) {
        return records.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    private static Optional<String> sharedPath(RuleRecord.Schema schema, List<RuleRecord.Schema> schemas) {
        return schemas.stream()
                .filter(other -> other.cluster().equals(schema.cluster()) && !other.equals(schema))
                .flatMap(other -> other.searchPaths().stream()
                        .filter(schema.searchPaths()::contains)
                        .map(path -> Rules.sharing(path, schema, other)))
                .findFirst();
    }

    /** A table record does not say which schema it belongs to, so it is enough that one suits it. */
    private static Optional<String> flawUnderEvery(RuleRecord.Table table, List<RuleRecord.Schema> schemas) {
        List<Optional<String>> flaws = schemas.stream()
                .map(schema -> table.fields().over(schema.defaults()).flaw())
                .toList();
        if (flaws.isEmpty()) {
            return table.fields().flaw();
        }
        return flaws.contains(Optional.<String>empty()) ? Optional.empty() : flaws.get(0);
    }

    private static RefusedException refusal(String source, Entry entry, String problem) {
        return RefusedException.invalid("%s, record %d (%s): %s."
                .formatted(source, entry.position(), entry.record().label(), problem));
    }
}
