package io.gluesmith.core.command.mirror;

import java.util.Optional;

/**
 * How far one mirror has come. It is kept beside the mirror, and losing it costs one merge of the whole log.
 *
 * @param pending the one statement that may be under way; whoever finds it sees it to its end before planning another
 */
record MirrorState(int version, Progress progress, Optional<Pending> pending) {

    static final int VERSION = 1;
    static final MirrorState BLANK =
            new MirrorState(VERSION, new Progress(Optional.empty(), Optional.empty(), 0, false), Optional.empty());

    /**
     * What the statements so far have achieved.
     *
     * @param merges how many there have been since the last compaction
     */
    record Progress(Optional<Merged> merged, Optional<Probe> probe, int merges, boolean vacuumDue) {

        Progress with(Probe found) {
            return new Progress(merged, Optional.of(found), merges, vacuumDue);
        }
    }

    /**
     * The mirror holds the LOAD files, and the changes whose names sort up to {@code lastFile}.
     *
     * @param definition a fingerprint of the view, and of where the mirror is
     * @param files a fingerprint of those files
     * @param lastSequence the highest in them, or empty text
     */
    record Merged(String definition, String lastFile, long files, String lastSequence) {}

    /**
     * The sequence numbers in some files, as Athena found them.
     *
     * @param subject a fingerprint of which files
     */
    record Probe(String subject, String lowest, String highest, boolean someLackOne) {}

    /**
     * A statement, and what will hold once it has succeeded.
     *
     * @param token makes Athena start it only once, whoever asks
     */
    record Pending(Kind kind, String sql, String phrase, Progress after, String token, Optional<String> query) {

        Pending started(String id) {
            return new Pending(kind, sql, phrase, after, token, Optional.of(id));
        }
    }

    enum Kind {
        PROBE,
        CREATE,
        CHANGE,
        /** The mirror is right whether or not it succeeds. */
        UPKEEP
    }
}
