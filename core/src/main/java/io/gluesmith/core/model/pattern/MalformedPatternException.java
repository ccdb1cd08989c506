package io.gluesmith.core.model.pattern;

import io.gluesmith.core.model.text.Words;

/** A pattern that cannot be read. The message says what is expected at the position. */
public final class MalformedPatternException extends IllegalArgumentException {
    private static final int SHOWN_EACH_SIDE = 100;

    private final String before;
    private final String after;

    MalformedPatternException(String pattern, int index, String cure) {
        super("at character " + (pattern.codePointCount(0, index) + 1) + ", " + cure);
        int hidden = pattern.codePointCount(0, index) - SHOWN_EACH_SIDE;
        this.before = Words.printable(
                hidden > 0
                        ? "…" + pattern.substring(pattern.offsetByCodePoints(0, hidden), index)
                        : pattern.substring(0, index));
        this.after = Words.cut(pattern.substring(index), SHOWN_EACH_SIDE);
    }

    /** The pattern, or of a long one the part around the position. */
    public String excerpt() {
        return before + after;
    }

    /** The line that marks the position, when it is printed under the excerpt. */
    public String marker() {
        return " ".repeat(before.codePointCount(0, before.length())) + "^";
    }
}
