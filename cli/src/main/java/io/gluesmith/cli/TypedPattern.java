package io.gluesmith.cli;

import io.gluesmith.core.model.pattern.MalformedPatternException;
import io.gluesmith.core.model.pattern.PartitionPattern;
import io.gluesmith.core.model.report.RefusedException;
import io.gluesmith.core.model.text.Words;

/** Reads {@code --by}. */
final class TypedPattern {
    private TypedPattern() {}

    /** A malformed pattern is shown with its mistake marked. */
    static PartitionPattern read(String text, Terminal terminal) {
        try {
            return PartitionPattern.parse(text);
        } catch (MalformedPatternException e) {
            terminal.note("  " + e.excerpt());
            terminal.note("  " + e.marker());
            throw RefusedException.invalid(
                    "--by cannot be read: " + Words.cut(String.valueOf(e.getMessage()), ErrorLine.LONGEST_QUOTE) + ".");
        }
    }
}
