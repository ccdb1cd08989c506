package io.gluesmith.core.read.dms;

import java.util.List;
import java.util.Optional;

/**
 * What of a change log no longer counts, because the table has been loaded again. Its JSON form is stored.
 *
 * @param olderLoads the paths of LOAD files
 * @param lastChange change files whose names sort up to this one were written before the newest load began
 * @param committedBefore where that rests on the rows' times, the load's first; a later change counts whatever its file's name
 */
public record SupersededData(List<String> olderLoads, Optional<String> lastChange, Optional<String> committedBefore) {

    public static final SupersededData NOTHING = new SupersededData(List.of(), Optional.empty(), Optional.empty());
}
