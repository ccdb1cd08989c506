package io.gluesmith.repartition.output;

import static java.util.stream.Collectors.groupingBy;

import io.gluesmith.core.aws.client.AwsClients;
import io.gluesmith.core.aws.glue.GlueDatabase;
import io.gluesmith.core.aws.s3.FileRemover;
import io.gluesmith.core.aws.s3.Listings;
import io.gluesmith.core.model.lake.FileNamingConvention;
import io.gluesmith.core.model.lake.FileTally;
import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.table.TableDefinition;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.regex.Pattern;

/** Deletes what runs have left behind. Nothing else in the module deletes anything. */
final class LeftoverSweeper {

    private static final Pattern QUERY_FOLDER =
            Pattern.compile("(?s)(?:.*/)?[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/");

    private final AwsClients aws;
    private final CopyQueries statements;
    private final CopyDefinition wanted;
    private final DestinationFence fence;

    LeftoverSweeper(AwsClients aws, CopyQueries statements, CopyDefinition wanted, DestinationFence fence) {
        this.aws = aws;
        this.statements = statements;
        this.wanted = wanted;
        this.fence = fence;
    }

    /**
     * Cleans up after these runs, none of which may be later than this one.
     *
     * @param beforeReplaced called before any file goes that a query may still be reading
     * @return the files that have to stay for now
     */
    FileTally sweep(LongPredicate runs, Runnable beforeReplaced) {
        JournalFile.Dated dated = fence.read();
        CopyJournal journal = dated.journal();
        List<CopyJournal.Entry> entries =
                journal.open().stream().filter(entry -> runs.test(entry.run())).toList();
        entries.forEach(entry -> entry.query().flatMap(statements::stop).ifPresent(this::emptyQueryFolder));
        new GlueDatabase(aws.glue(), wanted.name().database())
                .tablesStartingWith(fence.name().stagingPrefix())
                .filter(table ->
                        fence.name().stagedBy(table.name()).filter(runs::test).isPresent())
                .toList()
                .forEach(table -> dropStaging(table.definition()));

        List<S3Folder> live = new CopyTable(aws.glue(), wanted)
                .live().values().stream().map(CopyTable.Live::location).toList();
        UnreachableFiles garbage = new UnreachableFiles(wanted.location(), journal, live, dated.written());
        Map<UnreachableFiles.Verdict, List<RunName.Written>> files = new Listings(
                        aws.s3(), FileNamingConvention.UNKNOWN)
                .files(wanted.location())
                .flatMap(file -> RunName.recognize(file, journal.token()).stream())
                .filter(written -> runs.test(written.run().number()))
                .collect(groupingBy(garbage::of));
        delete(wanted.location(), filesOf(files.getOrDefault(UnreachableFiles.Verdict.ABANDONED, List.of())));
        if (files.containsKey(UnreachableFiles.Verdict.REPLACED)) {
            beforeReplaced.run();
            delete(wanted.location(), filesOf(files.get(UnreachableFiles.Verdict.REPLACED)));
        }

        List<RunName.Written> unsettled = files.getOrDefault(UnreachableFiles.Verdict.UNSETTLED, List.of());
        fence.close(entries.stream()
                .filter(entry ->
                        unsettled.stream().noneMatch(written -> written.run().number() == entry.run()))
                .toList());
        return FileTally.of(filesOf(unsettled));
    }

    /** The table goes last, since it is the only lasting record of where its files are. */
    void dropStaging(TableDefinition staging) {
        staging.location().ifPresent(this::emptyQueryFolder);
        new GlueDatabase(aws.glue(), wanted.name().database()).drop(staging.name());
    }

    /** Athena names the folder after the query that fills it. Any other folder is not provably that query's alone. */
    private void emptyQueryFolder(S3Folder folder) {
        if (QUERY_FOLDER.matcher(folder.prefix()).matches()) {
            delete(
                    folder,
                    new Listings(aws.s3(), FileNamingConvention.UNKNOWN)
                            .files(folder)
                            .toList());
        }
    }

    private void delete(S3Folder folder, List<LakeFile> files) {
        new FileRemover(aws.s3()).delete(folder, files);
    }

    private static List<LakeFile> filesOf(List<RunName.Written> written) {
        return written.stream().map(RunName.Written::file).toList();
    }
}
