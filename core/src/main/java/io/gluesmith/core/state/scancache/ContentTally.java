package io.gluesmith.core.state.scancache;

import io.gluesmith.core.model.lake.FileTally;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Files that hold one thing, by its number in the {@link ContentIndex}. */
public record ContentTally(int content, FileTally files) {

    /** One for each content, in the order in which they began. Where the newest had begun earlier, it comes again, without files. */
    public static List<ContentTally> merged(Stream<ContentTally> oldestFirst) {
        Map<Integer, FileTally> files = new LinkedHashMap<>();
        List<ContentTally> all = oldestFirst.toList();
        all.forEach(some -> files.merge(some.content, some.files, FileTally::plus));
        List<ContentTally> merged = new ArrayList<>();
        files.forEach((content, tally) -> merged.add(new ContentTally(content, tally)));
        if (!all.isEmpty() && all.get(all.size() - 1).content != merged.get(merged.size() - 1).content) {
            merged.add(new ContentTally(all.get(all.size() - 1).content, FileTally.EMPTY));
        }
        return merged;
    }
}
