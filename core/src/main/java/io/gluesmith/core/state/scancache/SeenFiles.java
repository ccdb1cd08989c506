package io.gluesmith.core.state.scancache;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What a table had when a sync last looked for missing files. It outlasts any rereading. Its JSON form is stored.
 *
 * @param changes oldest first, with those that are missing
 * @param missingLoads their paths
 * @param sighting the highest {@link KnownLoad#sighting} by then
 * @param restart when the newest load began, if the table was known to have been loaded again
 */
public record SeenFiles(List<Stretch> changes, List<String> missingLoads, int sighting, Optional<Instant> restart) {

    public SeenFiles with(List<Stretch> otherChanges) {
        return new SeenFiles(otherChanges, missingLoads, sighting, restart);
    }
}
