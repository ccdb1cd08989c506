package io.gluesmith.core.model.pattern;

import java.util.Optional;

/** A piece of a folder's name. */
public sealed interface PatternPart {
    record Text(String text) implements PatternPart {}

    /**
     * A value that is taken from the row.
     *
     * @param column in lower case; empty for {@code now()}
     * @param fallback what stands in for a null, empty or unparseable value
     */
    record Placeholder(Optional<String> column, String fallback, Optional<Granularity> granularity)
            implements PatternPart {}
}
