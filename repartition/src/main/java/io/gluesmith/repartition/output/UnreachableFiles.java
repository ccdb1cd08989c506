package io.gluesmith.repartition.output;

import static java.util.stream.Collectors.toSet;

import io.gluesmith.core.model.lake.S3Folder;
import java.time.Instant;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;

/**
 * Decides which of our files no reader can reach, now or later. The journal must have been read before the catalog:
 * a switch that had ended by then shows in the catalog, and any other is still noted as in flight.
 */
final class UnreachableFiles {
    private final S3Folder destination;
    private final CopyJournal journal;
    private final Set<S3Folder> live;
    private final Set<String> registered;
    private final Instant now;

    enum Verdict {
        KEEP,
        /** Nothing points to it, but a switch that is in flight may yet. */
        UNSETTLED,
        /** Its partition points to another run's files. A query that began before that may still be reading it. */
        REPLACED,
        /** An unfinished run wrote it, for a partition that does not exist. */
        ABANDONED
    }

    UnreachableFiles(S3Folder destination, CopyJournal journal, Collection<S3Folder> live, Instant now) {
        this.destination = destination;
        this.journal = journal;
        this.live = Set.copyOf(live);
        this.registered = live.stream()
                .map(folder ->
                        folder.prefix().substring(destination.prefix().length()).replaceFirst("[^/]*/$", ""))
                .collect(toSet());
        this.now = now;
    }

    /** For a file of a run that can begin no further switch. */
    Verdict of(RunName.Written written) {
        String partition = written.partition();
        if (live.contains(written.run().folder(destination, partition))
                || live.contains(new S3Folder(destination.bucket(), destination.key(partition)))) {
            return Verdict.KEEP;
        }
        Optional<CopyJournal.Entry> unfinished = journal.entry(written.run().number());
        boolean replaced = registered.contains(partition);
        if (unfinished
                .flatMap(CopyJournal.Entry::inFlight)
                .filter(call -> call.mayStillPoint(partition, replaced, now))
                .isPresent()) {
            return Verdict.UNSETTLED;
        }
        if (replaced) {
            return Verdict.REPLACED;
        }
        // Someone has dropped a finished run's partition. Its files may be the last copy of those rows.
        return unfinished.isPresent() ? Verdict.ABANDONED : Verdict.KEEP;
    }
}
