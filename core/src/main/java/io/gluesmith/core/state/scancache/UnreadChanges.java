package io.gluesmith.core.state.scancache;

import io.gluesmith.core.model.lake.LakeFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The newest of the change files that no sync has read. Namesakes are kept together, since they are read together. */
public final class UnreadChanges {

    private static final int MOST_KEPT = 10_000;

    private final NavigableMap<String, List<LakeFile>> byKey = new TreeMap<>();
    private boolean hasOlder;

    void add(LakeFile file) {
        byKey.computeIfAbsent(FileRangeDigest.keyOf(file), key -> new ArrayList<>(1))
                .add(file);
        if (byKey.size() > MOST_KEPT) {
            byKey.pollFirstEntry();
            hasOlder = true;
        }
    }

    /** Oldest first. */
    public Collection<List<LakeFile>> namesakes() {
        return byKey.values();
    }

    /** Whether there are more than these, all older. */
    public boolean hasOlder() {
        return hasOlder;
    }
}
