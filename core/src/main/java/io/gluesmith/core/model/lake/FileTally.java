package io.gluesmith.core.model.lake;

import io.gluesmith.core.model.text.Words;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Any number of files in constant memory: how many, how large, and a few by name. */
public record FileTally(long count, long bytes, List<String> examples) {
    public static final FileTally EMPTY = new FileTally(0, 0, List.of());
    private static final int EXAMPLES = 3;

    public static FileTally of(LakeFile file) {
        return new FileTally(1, file.size(), List.of(file.path()));
    }

    public static FileTally of(Collection<LakeFile> files) {
        return sum(files.stream().map(FileTally::of));
    }

    public static FileTally sum(Stream<FileTally> tallies) {
        return tallies.reduce(EMPTY, FileTally::plus);
    }

    public FileTally plus(FileTally other) {
        List<String> named = examples.size() == EXAMPLES
                ? examples
                : Stream.concat(examples.stream(), other.examples.stream())
                        .limit(EXAMPLES)
                        .toList();
        return new FileTally(count + other.count, bytes + other.bytes, named);
    }

    public boolean any() {
        return count > 0;
    }

    /** "5 files (a, b, c and 2 more)". */
    public String describe() {
        String more = count > examples.size() ? " and " + (count - examples.size()) + " more" : "";
        return Words.count(count, "file") + " (" + String.join(", ", examples) + more + ")";
    }
}
