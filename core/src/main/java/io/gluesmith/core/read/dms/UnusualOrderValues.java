package io.gluesmith.core.read.dms;

import java.util.Collection;
import java.util.Optional;
import java.util.regex.Pattern;

/** Values that order changes, in forms that the views of release 0.2.0 misread. A file that has one gets them rewritten. */
public final class UnusualOrderValues {
    private static final Pattern BINLOG_POSITION = Pattern.compile("[^\\s:]{1,255}\\.\\d{6,}:\\d+");
    private static final Pattern ISO_TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\d(T.*|.*Z)");

    private UnusualOrderValues() {}

    /** Whether a row, or a sample of each column, has such a value. The timestamp is that of the timestamp column. */
    public static boolean areAmong(Collection<String> values, Optional<String> timestamp) {
        return timestamp.filter(ISO_TIME.asMatchPredicate()).isPresent()
                || values.stream()
                        .anyMatch(value -> BINLOG_POSITION.matcher(value).lookingAt());
    }
}
