package io.gluesmith.core.model.partition;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Hive's spelling of a partition value in a folder's name. */
public final class HiveNames {
    private static final Pattern SPECIAL = Pattern.compile("[\\x00-\\x1F\\x7F\"#%'*/:=?\\\\{\\[\\]^]");
    private static final Pattern ESCAPE = Pattern.compile("%([0-7][0-9A-Fa-f])");

    private HiveNames() {}

    public static String escape(String value) {
        return SPECIAL.matcher(value).replaceAll(found -> code(found.group()));
    }

    /** Escapes a leading dot or underscore: engines pass over such folders, and {@code ..} would climb out of the table. */
    public static String visible(String name) {
        return name.startsWith(".") || name.startsWith("_") ? code(name) + name.substring(1) : name;
    }

    public static String unescape(String spelled) {
        return ESCAPE.matcher(spelled)
                .replaceAll(
                        escape -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16))));
    }

    private static String code(String text) {
        return "%%%02X".formatted((int) text.charAt(0));
    }
}
