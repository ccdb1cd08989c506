package io.gluesmith.core.model.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;

/** Quoting for a shell, so that a name stays one argument and runs nothing. */
public final class Shell {
    private Shell() {}

    /** What a terminal must not be sent is spelled as bytes, which bash and zsh read back. */
    public static String quoted(String word) {
        if (word.matches("[\\w@%+:,./-][\\w@%+=:,./-]*")) {
            return word;
        }
        if (Words.printable(word).equals(word)) {
            return "'" + word.replace("'", "'\\''") + "'";
        }
        return "$'" + HexFormat.of().withPrefix("\\x").formatHex(word.getBytes(UTF_8)) + "'";
    }

    /** A value that starts with a dash would be taken for an option, unless it is joined to its own. */
    public static String option(String name, String value) {
        return name + (value.startsWith("-") ? "=" : " ") + quoted(value);
    }
}
