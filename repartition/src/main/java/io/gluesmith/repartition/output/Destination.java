package io.gluesmith.repartition.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import io.gluesmith.core.aws.client.AwsClients;
import io.gluesmith.core.aws.glue.GlueDatabase;
import io.gluesmith.core.aws.s3.Listings;
import io.gluesmith.core.model.lake.FileNamingConvention;
import io.gluesmith.core.model.report.RefusedException;
import io.gluesmith.core.model.text.Digest;
import io.gluesmith.core.model.text.Words;
import io.gluesmith.repartition.pattern.PatternPaths;
import io.gluesmith.repartition.sql.PartitionCounts;
import io.gluesmith.repartition.sql.TableName;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;

/** The folder and the table that a copy goes to, before a run has begun. */
public final class Destination {
    private static final int LONGEST_KEY = 1024;

    private final AwsClients aws;
    private final CopyDefinition wanted;
    private final JournalFile journal;

    public Destination(AwsClients aws, CopyDefinition wanted) {
        this.aws = aws;
        this.wanted = wanted;
        this.journal = new JournalFile(aws.s3(), wanted.location());
    }

    /**
     * Returns the rows that earlier runs left in each partition, by its values.
     *
     * @throws RefusedException when the folder holds a file, or the name a table, that is not ours
     */
    public Map<List<String>, Long> inspect() {
        Map<List<String>, CopyTable.Live> live = new CopyTable(aws.glue(), wanted).live();
        Optional<String> token = journal.read()
                .map(JournalFile.Dated::journal)
                .map(this::requireSameTable)
                .map(CopyJournal::token);
        requireOutsideOtherTables();
        new Listings(aws.s3(), FileNamingConvention.UNKNOWN)
                .files(wanted.location())
                .filter(file -> !file.path().equals(JournalFile.NAME) && !(file.size() == 0 && file.ignored()))
                .filter(file ->
                        token.flatMap(ours -> RunName.recognize(file, ours)).isEmpty())
                .findFirst()
                .ifPresent(file -> {
                    throw RefusedException.invalid(
                            "Cannot write to %s because it holds %s, which gluesmith repartition did not put there. Give an empty folder as --to."
                                    .formatted(wanted.location().uri(), file.path()));
                });
        return live.entrySet().stream()
                .collect(toMap(Map.Entry::getKey, entry -> entry.getValue().rows()));
    }

    /**
     * Checks that each partition can have a folder of its own.
     *
     * @throws RefusedException naming one that cannot
     */
    public void requireRoom(List<PartitionCounts.Slice> slices) {
        Set<String> paths = new HashSet<>();
        Set<String> slots = new HashSet<>();
        for (PartitionCounts.Slice slice : slices) {
            String path = PatternPaths.of(wanted.pattern(), slice.values());
            if (wanted.location().key(path).getBytes(UTF_8).length + RunName.LONGEST_TAIL > LONGEST_KEY) {
                throw RefusedException.invalid(
                        "Cannot write the partition %s because S3 allows a key only 1,024 bytes. Partition by a shorter value."
                                .formatted(Words.cut(path, 60)));
            }
            if (!paths.add(path) || !slots.add(slice.slot())) {
                throw RefusedException.invalid(
                        "Cannot write the partition %s because different values come to that name, as bytes that are not UTF-8 do. Partition by another column."
                                .formatted(path));
            }
        }
    }

    /** Begins a run, which ends any other's fence. */
    public CopyRun begin(CopyQueries statements) {
        new GlueDatabase(aws.glue(), wanted.name().database())
                .createIfAbsent("Tables that gluesmith repartition wrote.");
        CopyJournal begun = journal.update(found -> found.map(this::requireSameTable)
                .orElseGet(() -> new CopyJournal(
                        wanted.name().toString(),
                        wanted.region().id(),
                        Digest.of(UUID.randomUUID().toString()),
                        0,
                        List.of()))
                .withNextRun());
        return new CopyRun(
                aws, statements, wanted, new DestinationFence(journal, new RunName(begun.token(), begun.newest())));
    }

    /** Such a table would read the copy's rows as its own. Only the two databases at hand are searched. */
    private void requireOutsideOtherTables() {
        for (String database :
                new TreeSet<>(List.of(wanted.source().database(), wanted.name().database()))) {
            new GlueDatabase(aws.glue(), database)
                    .tables()
                    .filter(table ->
                            table.definition().folders().anyMatch(folder -> folder.contains(wanted.location())))
                    .map(table -> new TableName(database, table.name()))
                    .filter(name -> !name.equals(wanted.name()))
                    .findFirst()
                    .ifPresent(name -> {
                        throw RefusedException.invalid(
                                "Cannot write to %s because %s reads that folder. Give a folder elsewhere as --to."
                                        .formatted(wanted.location().uri(), name));
                    });
        }
    }

    private CopyJournal requireSameTable(CopyJournal found) {
        if (!wanted.name().toString().equals(found.table())
                || !wanted.region().id().equals(found.region())) {
            throw RefusedException.invalid(
                    "Cannot write to %s because it belongs to %s in %s. Give an empty folder as --to."
                            .formatted(wanted.location().uri(), found.table(), found.region()));
        }
        return found;
    }
}
