package io.gluesmith.registrar.rules;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.model.text.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A set of records, which finds the rule for a key. */
public final class Rules {

    private final Map<String, List<RuleRecord.Searching>> bySearchPath = new HashMap<>();
    private final Map<String, RuleRecord.ForFolder> byFolder = new HashMap<>();

    private final Optional<String> hostname;

    /** Without a cluster, the schema records of all count. */
    public Rules(Collection<RuleRecord> records, Optional<String> cluster) {
        hostname = records.stream()
                .flatMap(record -> record instanceof RuleRecord.Cluster own && cluster.equals(Optional.of(own.id()))
                        ? own.hostname().stream()
                        : Stream.empty())
                .findFirst();
        for (RuleRecord record : records) {
            if (record instanceof RuleRecord.Searching schema
                    && cluster.map(schema.cluster()::equals).orElse(true)) {
                schema.searchPaths()
                        .forEach(path -> bySearchPath
                                .computeIfAbsent(path, unused -> new ArrayList<>())
                                .add(schema));
            } else if (record instanceof RuleRecord.ForFolder table) {
                // Where RecordType is part of the table's key, records of other types may share a RecordID.
                byFolder.merge(table.id(), table, (one, other) -> one instanceof RuleRecord.Table ? one : other);
            }
        }
    }

    /** The cluster's Hive server. */
    public Optional<String> hostname() {
        return hostname;
    }

    public RuleMatch match(S3Key object) {
        return bySearchPath.keySet().stream()
                .filter(object.key()::startsWith)
                .max(comparingInt(String::length))
                .map(searchPath -> match(object, searchPath))
                .orElseGet(() -> new RuleMatch.Ignored(
                        RuleMatch.Cause.OUTSIDE_SEARCH_PATHS,
                        "%s is outside every search path. They are: %s."
                                .formatted(object.uri(), Words.choices(new TreeSet<>(bySearchPath.keySet())))));
    }

    private RuleMatch match(S3Key object, String searchPath) {
        String[] folderAndRest = object.key().substring(searchPath.length()).split("/", 2);
        if (LakeFile.hidden(folderAndRest[folderAndRest.length - 1])) {
            return new RuleMatch.Ignored(
                    RuleMatch.Cause.HIDDEN,
                    object.uri()
                            + " is a folder marker, or under a name that starts with _ or a dot, so it is not data.");
        }
        List<RuleRecord.Searching> schemas = requireNonNull(bySearchPath.get(searchPath));
        if (schemas.size() > 1) {
            boolean oneCluster = schemas.get(0).cluster().equals(schemas.get(1).cluster());
            return new RuleMatch.Misfit("Cannot register %s because %s. %s."
                    .formatted(
                            object.uri(),
                            sharing(searchPath, schemas.get(0), schemas.get(1)),
                            oneCluster ? "Take it off one of them" : "Choose one with --cluster"));
        }
        if (schemas.get(0) instanceof RuleRecord.Broken broken) {
            return misfit(object, broken);
        }
        RuleRecord.ForFolder table = folderAndRest.length == 2 ? byFolder.get(folderAndRest[0]) : null;
        if (table == null) {
            return new RuleMatch.Ignored(
                    RuleMatch.Cause.NO_TABLE_RECORD,
                    "%s is in the search path \"%s\", but no table record has the RecordID \"%s\"."
                            .formatted(object.uri(), searchPath, folderAndRest[0]));
        }
        return table instanceof RuleRecord.Broken broken
                ? misfit(object, broken)
                : new KeyRule(searchPath, (RuleRecord.Schema) schemas.get(0), (RuleRecord.Table) table).apply(object);
    }

    static String sharing(String searchPath, RuleRecord one, RuleRecord other) {
        return "%s and %s both have \"%s\" in SearchPaths".formatted(one.label(), other.label(), searchPath);
    }

    private static RuleMatch misfit(S3Key object, RuleRecord.Broken record) {
        return new RuleMatch.Misfit("Cannot register %s because of %s: %s. Correct it with gluesmith rules put."
                .formatted(object.uri(), record.label(), record.problem()));
    }
}
