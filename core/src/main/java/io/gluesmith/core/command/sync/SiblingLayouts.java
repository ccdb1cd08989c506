package io.gluesmith.core.command.sync;

import io.gluesmith.core.aws.client.Parallel;
import io.gluesmith.core.aws.s3.Listings;
import io.gluesmith.core.engine.survey.LayoutChoice;
import io.gluesmith.core.engine.survey.Surveyor;
import io.gluesmith.core.engine.survey.TableSurvey;
import io.gluesmith.core.model.partition.Layout;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The distinct layouts of a schema's tables, for one that has only LOAD files. They are worked out at most once, and from
 * the same tables in every batch.
 */
final class SiblingLayouts implements Supplier<List<Layout>> {
    private static final int MOST_LOOKED_AT = 200;
    private static final int ENOUGH_SIBLINGS = 10;

    private final SyncJob job;
    private final Listings listings;
    private final Surveyor surveyor;
    private @Nullable List<Layout> shown;

    SiblingLayouts(SyncJob job, Listings listings, Surveyor surveyor) {
        this.job = job;
        this.listings = listings;
        this.surveyor = surveyor;
    }

    @Override
    public synchronized List<Layout> get() {
        if (shown == null) {
            List<String> folders = listings.folderNames(job.folder()).stream()
                    .filter(folder -> !job.excludes(folder))
                    .limit(MOST_LOOKED_AT)
                    .toList();
            shown = Parallel.chunks(folders, ENOUGH_SIBLINGS).stream()
                    .flatMap(chunk -> Parallel.map(chunk, chunk.size(), this::shownBy).stream())
                    .flatMap(Optional::stream)
                    .limit(ENOUGH_SIBLINGS)
                    .distinct()
                    .toList();
        }
        return shown;
    }

    private Optional<Layout> shownBy(String folder) {
        TableSurvey survey = surveyor.survey(job.folder().child(folder));
        return survey.openFormat().isPresent() ? Optional.empty() : LayoutChoice.shownBy(survey);
    }
}
