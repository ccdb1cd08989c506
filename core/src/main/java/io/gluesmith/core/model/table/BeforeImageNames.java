package io.gluesmith.core.model.table;

import java.util.Locale;
import java.util.Optional;

/** What the rule add-before-image-columns puts around a column's name, in lower case. Its JSON form is stored. */
public record BeforeImageNames(String prefix, String suffix) {
    /** DMS's default. */
    public static final BeforeImageNames USUAL = new BeforeImageNames("bi_", "");

    /**
     * Reads a value that someone typed.
     *
     * @throws IllegalArgumentException saying what would be right
     */
    public static BeforeImageNames parse(String text) {
        String[] parts = text.toLowerCase(Locale.ROOT).split("\\*", -1);
        if (parts.length != 2 || !text.matches("\\P{Cc}{2,255}")) {
            throw new IllegalArgumentException(
                    "give the rule's column-prefix, then *, then its column-suffix, such as BI_* or *_old");
        }
        return new BeforeImageNames(parts[0], parts[1]);
    }

    public String imageOf(String column) {
        return prefix + column + suffix;
    }

    /** The column whose before image would have this name. */
    public Optional<String> columnOf(String name) {
        return name.length() > prefix.length() + suffix.length() && name.startsWith(prefix) && name.endsWith(suffix)
                ? Optional.of(name.substring(prefix.length(), name.length() - suffix.length()))
                : Optional.empty();
    }

    /** As the configuration spells it. */
    public String text() {
        return imageOf("*");
    }
}
