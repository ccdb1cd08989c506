package io.gluesmith.registrar.store;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.gluesmith.core.aws.client.Parallel;
import io.gluesmith.core.model.text.Words;
import io.gluesmith.registrar.rules.RecordReader;
import io.gluesmith.registrar.rules.RuleRecord;
import io.gluesmith.registrar.rules.RulesFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** The schema settings and table settings tables, as one cluster sees them. */
public final class RuleStore {

    private final RegistrarSettings settings;
    private final SettingsTable schemaSettings;
    private final SettingsTable tableSettings;

    /**
     * What the table settings table holds. One scan reads it all.
     *
     * @param foreignFailures how many failure records some other handler has left; they are never touched
     */
    public record Contents(List<RuleRecord> tables, List<FailedAction> failures, int foreignFailures) {}

    public RuleStore(DynamoDbClient dynamo, RegistrarSettings settings) {
        this.settings = settings;
        this.schemaSettings = new SettingsTable(dynamo, settings.schemaTable());
        this.tableSettings = new SettingsTable(dynamo, settings.tableTable());
    }

    public RegistrarSettings settings() {
        return settings;
    }

    public List<RuleRecord> schemas() {
        return schemaSettings.scan().stream().map(RecordReader::schemaSetting).toList();
    }

    public Contents contents() {
        List<RuleRecord> tables = new ArrayList<>();
        List<FailedAction> failures = new ArrayList<>();
        int foreign = 0;
        for (ObjectNode record : tableSettings.scan()) {
            if (!RecordReader.isFailure(record)) {
                tables.add(RecordReader.tableSetting(record));
                continue;
            }
            Optional<FailedAction> failure = FailedAction.of(record);
            if (failure.isEmpty()) {
                foreign++;
            } else if (record.path("ClusterID").asText().equals(settings.cluster())) {
                failures.add(failure.get());
            }
        }
        failures.sort(comparing(FailedAction::since)
                .thenComparing(failure -> failure.object().uri()));
        return new Contents(tables, failures, foreign);
    }

    /**
     * Stores every record, replacing those with the same key, and creates the tables if need be.
     *
     * @throws RefusedException before anything is written, if a record could not work
     */
    public void put(RulesFile file) {
        file.entries().forEach(entry -> requireGranted(file, entry));
        List<RuleRecord> stored = new ArrayList<>(schemaSettings.exists() ? schemas() : List.of());
        stored.addAll(tableSettings.exists() ? contents().tables() : List.of());
        file.requireFitWith(stored);
        Parallel.run(
                () -> schemaSettings.createIfAbsent("ClusterID", "SchemaName"),
                () -> tableSettings.createIfAbsent("RecordID", "RecordType"));
        // Table records go first, so that a search path never claims a key whose rule has yet to arrive.
        Map<Boolean, List<RulesFile.Entry>> ofTables = file.entries().stream()
                .collect(partitioningBy(entry -> entry.record() instanceof RuleRecord.ForFolder));
        requireNonNull(ofTables.get(true)).forEach(entry -> tableSettings.put(entry.json()));
        requireNonNull(ofTables.get(false)).forEach(entry -> schemaSettings.put(entry.json()));
    }

    public void save(FailedAction failure) {
        tableSettings.put(failure.record(settings.cluster()));
    }

    public void remove(FailedAction failure) {
        tableSettings.delete(failure.record(settings.cluster()));
    }

    private void requireGranted(RulesFile file, RulesFile.Entry entry) {
        if (entry.record() instanceof RuleRecord.Schema schema
                && schema.cluster().equals(settings.cluster())
                && !settings.databases().contains(schema.database())) {
            throw file.refuse(
                    entry,
                    "SchemaName is not among the registrar's databases (%s). Add it in gluesmith.yaml, and deploy"
                            .formatted(Words.choices(settings.databases())));
        }
    }
}
