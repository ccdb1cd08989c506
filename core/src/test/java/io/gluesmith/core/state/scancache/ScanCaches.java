package io.gluesmith.core.state.scancache;

import io.gluesmith.core.model.lake.LakeFile;
import java.util.List;

/** Carries a table's scan cache from one sync to the next, with no state folder. */
public final class ScanCaches {
    private ScanCaches() {}

    /** The memory as a later sync has it, which lists these LOAD files. */
    public static ScanCache recalled(ScanCache cache, List<LakeFile> loadFiles) {
        return new ScanCache(cache.stored(), loadFiles);
    }
}
