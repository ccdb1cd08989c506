package io.gluesmith.core.engine.survey;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;

import io.gluesmith.core.aws.s3.Listings;
import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.partition.DateFolder;
import io.gluesmith.core.model.partition.DateLayout;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Finds a table's oldest and newest date folders by walking down their names: year, then month, then day. */
final class DateFolderWalk {
    private final Listings listings;
    private final S3Folder table;
    private final DateLayout layout;
    private final Map<String, Listings.Level> levels = new HashMap<>();
    private final Map<String, LakeFile> seen = new TreeMap<>();

    DateFolderWalk(Listings listings, S3Folder table, DateLayout layout, List<LakeFile> firstPage) {
        this.listings = listings;
        this.table = table;
        this.layout = layout;
        see(firstPage);
    }

    /** Empty when anything on the way is out of place. */
    Optional<TableSurvey> survey() {
        Comparator<String> byDate = comparing((String name) ->
                        layout.folderOf(name).map(DateFolder::start).orElse(LocalDateTime.MIN))
                .thenComparing(naturalOrder());
        // Where names sort by date, the first page holds the oldest folder already.
        boolean found = reachesChanges("", byDate.reversed()) && (layout.sortsByDate() || reachesChanges("", byDate));
        boolean strangers = levels.values().stream().anyMatch(this::hasStrangers);
        TableSurvey survey = TableSurvey.of(table, seen.values());
        return found && !strangers && survey.tidyLayout().isPresent() ? Optional.of(survey) : Optional.empty();
    }

    /** Goes on to the next name where a folder turns out to hold only LOAD files or markers. */
    private boolean reachesChanges(String prefix, Comparator<String> order) {
        Optional<DateFolder> folder = layout.folderOf(prefix);
        if (folder.isPresent()) {
            List<LakeFile> files = listings.filesIn(table, folder.get().path()).toList();
            see(files);
            return files.stream().anyMatch(file -> !file.ignored() && !file.isLoad());
        }
        Listings.Level level = levels.computeIfAbsent(prefix, name -> listings.level(table, name, layout.rollup()));
        see(level.files());
        return !hasStrangers(level)
                && level.prefixes().stream().sorted(order).anyMatch(next -> reachesChanges(next, order));
    }

    private boolean hasStrangers(Listings.Level level) {
        return !level.prefixes().stream().allMatch(layout::mayLeadToFolder);
    }

    private void see(List<LakeFile> files) {
        files.forEach(file -> seen.put(file.path(), file));
    }
}
