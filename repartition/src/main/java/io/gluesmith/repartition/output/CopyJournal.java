package io.gluesmith.repartition.output;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What a destination knows of its runs. It is stored beside the files, so its fields are fixed.
 *
 * @param token random, and part of every name that is written, so that no one else's file can pass for ours
 * @param newest the only run that may begin a switch
 * @param open the runs that have not been cleaned up after
 */
record CopyJournal(String table, String region, String token, long newest, List<Entry> open) {
    /** The notes of one run: the last query that it started, and the switch that it has not seen the end of. */
    record Entry(long run, Optional<String> query, Optional<Switch> inFlight) {
        Entry with(Optional<Switch> call) {
            return new Entry(run, query, call);
        }
    }

    /**
     * One call to Glue that points partitions at a run's files. Glue has no conditional update of a partition, and a
     * run that was killed looks just like one that is slow, so the call may yet arrive. Until it is surely dead, the
     * files that it names must stay.
     *
     * @param since by S3's clock
     * @param creating whether it only creates partitions, and so can do nothing to those that exist
     */
    record Switch(Instant since, boolean creating, Set<String> paths) {
        private static final Duration SURELY_DEAD = Duration.ofDays(1);

        boolean mayStillPoint(String path, boolean registered, Instant now) {
            return paths.contains(path) && !(creating && registered) && now.isBefore(since.plus(SURELY_DEAD));
        }
    }

    Optional<Entry> entry(long run) {
        return open.stream().filter(entry -> entry.run() == run).findFirst();
    }

    CopyJournal withNextRun() {
        return new CopyJournal(table, region, token, newest + 1, open).with(newest + 1, entry -> entry);
    }

    CopyJournal with(long run, UnaryOperator<Entry> change) {
        Entry changed = change.apply(entry(run).orElse(new Entry(run, Optional.empty(), Optional.empty())));
        List<Entry> entries = Stream.concat(open.stream().filter(entry -> entry.run() != run), Stream.of(changed))
                .toList();
        return new CopyJournal(table, region, token, newest, entries);
    }

    /** An entry that has changed since it was read stays. */
    CopyJournal without(Collection<Entry> closed) {
        return new CopyJournal(
                table,
                region,
                token,
                newest,
                open.stream().filter(entry -> !closed.contains(entry)).toList());
    }
}
