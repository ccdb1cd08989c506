package io.gluesmith.core.engine.scan;

import static java.util.stream.Collectors.toCollection;

import io.gluesmith.core.aws.s3.Listings;
import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.partition.DateFolder;
import io.gluesmith.core.model.partition.DateLayout;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds files between two others in time, without listing all of them where the keys' order allows. */
final class FileSampler {
    /** Less than a page, so that taking this many asks for no second one. */
    private static final int SAMPLE = 999;

    private static final int MOST_KEPT = 10_000;

    private final Listings listings;
    private final S3Folder table;
    private final Predicate<LakeFile> wanted;
    private @Nullable Thinned thinned;

    /** Every {@code step}th file of a whole listing. */
    private record Thinned(List<LakeFile> files, long step) {}

    FileSampler(Listings listings, S3Folder table, Predicate<LakeFile> wanted) {
        this.listings = listings;
        this.table = table;
        this.wanted = wanted;
    }

    /** Some of the files between the two, oldest first, spread so as to halve the gap. None if they are neighbours. */
    List<LakeFile> between(LakeFile older, LakeFile newer) {
        Predicate<LakeFile> inGap = wanted.and(file ->
                LakeFile.OLDEST_FIRST.compare(older, file) < 0 && LakeFile.OLDEST_FIRST.compare(file, newer) < 0);
        Optional<DateLayout> layout = older.dateFolder().map(DateFolder::layout);
        boolean keysInOrder = layout.equals(newer.dateFolder().map(DateFolder::layout))
                && (layout.map(DateLayout::sortsByDate).orElse(older.inRoot() && newer.inRoot())
                        || (layout.isPresent() && older.dateFolder().equals(newer.dateFolder())));
        List<LakeFile> sample =
                keysInOrder && !hasAllFiles() ? probe(older, newer, inGap) : fromWholeListing(older, newer, inGap);
        return sample.stream().sorted(LakeFile.OLDEST_FIRST).toList();
    }

    private boolean hasAllFiles() {
        return thinned != null && thinned.step() == 1;
    }

    private List<LakeFile> probe(LakeFile older, LakeFile newer, Predicate<LakeFile> inGap) {
        List<LakeFile> next = after(older.path(), newer, inGap).limit(SAMPLE).toList();
        if (next.size() < SAMPLE) {
            return next;
        }
        LakeFile last = next.get(SAMPLE - 1);
        // Where the later half of the time holds no file, the half before it is halved in turn.
        Optional<LakeFile> middle = LongStream.iterate(
                        Duration.between(last.written(), newer.written()).toSeconds() / 2,
                        seconds -> seconds > 0,
                        seconds -> seconds / 2)
                .mapToObj(seconds -> keyAt(last.written().plusSeconds(seconds), older))
                .flatMap(key -> after(key, newer, inGap).findFirst().stream())
                .findFirst();
        return Stream.concat(Stream.of(last), middle.stream()).distinct().toList();
    }

    private Stream<LakeFile> after(String path, LakeFile newer, Predicate<LakeFile> inGap) {
        return listings.filesAfter(table, path)
                .takeWhile(file -> file.path().compareTo(newer.path()) < 0)
                .filter(inGap);
    }

    private String keyAt(LocalDateTime time, LakeFile like) {
        return like.dateFolder()
                        .map(folder -> folder.layout().folderAt(time).path())
                        .orElse("")
                + listings.naming().changeNameAt(time);
    }

    /**
     * The table is listed once, however many gaps are searched. The first file of each folder is always kept, so a gap
     * that the thinned listing has nothing for lies within the folders of its two ends.
     */
    private List<LakeFile> fromWholeListing(LakeFile older, LakeFile newer, Predicate<LakeFile> inGap) {
        if (thinned == null) {
            thinned = thin(listings.files(table).filter(wanted));
        }
        List<LakeFile> known = thinned.files().stream().filter(inGap).toList();
        if (!known.isEmpty() || hasAllFiles()) {
            return known;
        }
        Stream<String> folders =
                Stream.of(older, newer).map(FileSampler::folderOf).distinct();
        return thin(folders.flatMap(folder -> listings.filesIn(table, folder)).filter(inGap))
                .files();
    }

    /** Keeps every other file each time that there are too many. */
    private static Thinned thin(Stream<LakeFile> listing) {
        Map<String, LakeFile> firsts = new HashMap<>();
        List<LakeFile> kept = new ArrayList<>();
        long step = 1;
        Iterator<LakeFile> files = listing.iterator();
        for (long index = 0; files.hasNext(); index++) {
            LakeFile file = files.next();
            firsts.putIfAbsent(folderOf(file), file);
            if (index % step == 0) {
                kept.add(file);
            }
            if (kept.size() == MOST_KEPT) {
                kept = IntStream.range(0, MOST_KEPT / 2)
                        .map(i -> 2 * i)
                        .mapToObj(kept::get)
                        .collect(toCollection(ArrayList::new));
                step *= 2;
            }
        }
        kept.addAll(firsts.values());
        return new Thinned(kept.stream().distinct().toList(), step);
    }

    private static String folderOf(LakeFile file) {
        return file.dateFolder().map(DateFolder::path).orElse("");
    }
}
