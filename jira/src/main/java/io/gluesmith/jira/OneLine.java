package io.gluesmith.jira;

import io.gluesmith.core.model.text.Words;

/** Makes others' text one printable line of bounded length, never cut in the middle of a character. */
final class OneLine {
    private OneLine() {}

    static String to(int length, String text) {
        String line = Words.printable(text.length() > length ? text.substring(0, length + 1) : text);
        if (line.length() <= length) {
            return line;
        }
        int end = Character.isLowSurrogate(line.charAt(length - 1)) ? length - 2 : length - 1;
        return line.substring(0, end) + "…";
    }
}
