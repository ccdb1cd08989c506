package io.gluesmith.core.command.audit;

import io.gluesmith.core.aws.client.AwsClients;
import io.gluesmith.core.aws.s3.FileMover;
import io.gluesmith.core.aws.s3.Listings;
import io.gluesmith.core.config.TableSettings;
import io.gluesmith.core.config.Target;
import io.gluesmith.core.engine.scan.LoadSurvey;
import io.gluesmith.core.engine.survey.LayoutCoverage;
import io.gluesmith.core.engine.survey.TableSurvey;
import io.gluesmith.core.model.finding.Finding;
import io.gluesmith.core.model.finding.FindingKind;
import io.gluesmith.core.model.lake.FileChangedException;
import io.gluesmith.core.model.lake.FileTally;
import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.partition.Layout;
import io.gluesmith.core.model.table.ExampleQueries;
import io.gluesmith.core.model.table.PublishedLayout;
import io.gluesmith.core.model.table.TableDefinition;
import io.gluesmith.core.read.dms.Reload;
import io.gluesmith.core.state.scancache.ScanCacheStore;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the LOAD files whose rows appear twice, by the same evidence as a sync. */
record LoadCheck(Target target, AwsClients aws, ScanCacheStore memories) {

    private static final int EXAMPLES = 50;

    List<Finding> findings(TableSurvey survey, TableDefinition table, TableSettings settings) {
        if (survey.loads().size() < 2 || settings.keepLoads()) {
            return List.of();
        }
        S3Folder folder = survey.folder();
        LoadSurvey loads = new LoadSurvey(
                survey,
                () -> new Listings(aws.s3(), target.writer()).files(folder),
                new LayoutCoverage(survey, PublishedLayout.of(table).orElse(Layout.NONE), false).fullLoads(),
                memories.recall(folder, survey.loads()).loads(),
                target.writer());
        memories.forget(folder);
        try {
            Optional<Reload> reload = loads.lastReload(List.of(), new FileMover(aws, folder.bucket())::inspect);
            Stream<Finding> older = reload.stream()
                    .flatMap(found -> finding(
                            folder,
                            loads.superseded(found),
                            found.certain()
                                    ? "These files are of an older full load, so their rows appear again."
                                    : "These files may be of an older full load, and their rows would then appear again.",
                            found.finding(folder.name(), ExampleQueries.loadFiles(target.database(), table.name()))
                                    .remedy()
                                    .advice()));
            Stream<Finding> copies = finding(
                    folder,
                    loads.copies(),
                    "Each of these is a copy of another LOAD file, so its rows appear twice.",
                    "Run gluesmith sync, which finishes any interrupted move, and names the copies that remain.");
            return Stream.concat(older, copies).toList();
        } catch (FileChangedException e) {
            return List.of(FileProblem.CHANGED.about(folder, FileTally.EMPTY));
        }
    }

    private static Stream<Finding> finding(S3Folder folder, List<LakeFile> files, String problem, String cure) {
        FileTally tally = new FileTally(
                files.size(),
                files.stream().mapToLong(LakeFile::size).sum(),
                files.stream().map(LakeFile::path).limit(EXAMPLES).toList());
        return Stream.of(tally)
                .filter(FileTally::any)
                .map(some -> new FileProblem(FindingKind.REPEATED_LOAD, problem, cure).about(folder, some));
    }
}
