package io.gluesmith.core.read.dms;

import java.time.Instant;

/**
 * One LOAD file, as evidence of which full load it is of.
 *
 * @param path where it is, or is about to be
 * @param identity its segment and counter
 * @param sighting higher for a file that a later sync was the first to see
 * @param bytes equal for files with the same content, as far as S3 shows that
 * @param exists false for one that an earlier sync saw, and that has gone
 * @param doubtful whether the folder that gives it its time may be a segment's
 */
public record LoadFile(
        String path,
        String identity,
        Instant written,
        int sighting,
        long size,
        String bytes,
        boolean exists,
        boolean doubtful) {

    private static final int COUNTER_DIGITS = 8;

    String segment() {
        return identity.substring(0, identity.length() - COUNTER_DIGITS);
    }

    /** A load is whole, or by ranges, or by the source's partitions, and never more than one of these. */
    enum Kind {
        WHOLE,
        RANGE,
        PARTITION
    }

    Kind kind() {
        if (segment().equals("LOAD")) {
            return Kind.WHOLE;
        }
        return segment().matches("SEGMENT\\d+_LOAD") ? Kind.RANGE : Kind.PARTITION;
    }

    long counter() {
        return Long.parseLong(identity.substring(identity.length() - COUNTER_DIGITS), 16);
    }
}
