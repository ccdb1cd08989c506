package io.gluesmith.core.model.text;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Counts, sizes and lists as they appear in messages. */
public final class Words {
    private static final int LISTED_CHOICES = 50;
    private static final int QUOTED_CHARACTERS = 255;
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]");

    private Words() {}

    /** "1 file", "1,200 files". */
    public static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    public static String bytes(long bytes) {
        double size = (double) bytes;
        String unit = "B";
        for (String larger : List.of("kB", "MB", "GB", "TB")) {
            if (size >= 1000) {
                size /= 1000;
                unit = larger;
            }
        }
        return bytes < 1000 ? bytes + " B" : String.format(Locale.ROOT, "%.1f %s", size, unit);
    }

    /** The values in their order, cut short when there are too many to read. */
    public static String choices(Collection<String> values) {
        if (values.isEmpty()) {
            return "(none)";
        }
        String listed = values.stream().limit(LISTED_CHOICES).collect(joining(", "));
        return values.size() <= LISTED_CHOICES ? listed : listed + " and " + (values.size() - LISTED_CHOICES) + " more";
    }

    /** At most so many characters, the last of them an ellipsis where the text was longer. */
    public static String cut(String text, int most) {
        return text.codePointCount(0, text.length()) <= most
                ? text
                : text.substring(0, text.offsetByCodePoints(0, most - 1)) + "…";
    }

    /** As much of a value as a message needs to quote. */
    public static String excerpt(String value) {
        return cut(value, QUOTED_CHARACTERS);
    }

    /** Spells out control characters, so that a name cannot start a line or steer a terminal. */
    public static String printable(String text) {
        return UNPRINTABLE
                .matcher(text)
                .replaceAll(found -> "\\\\u%04x".formatted((int) found.group().charAt(0)));
    }

    /** The known words that a mistyped one was probably meant to be, the likeliest first. */
    public static List<String> nearest(String typed, Collection<String> known) {
        int allowed = typed.length() < 5 ? 1 : 2;
        return known.stream()
                .filter(word -> Math.abs(word.length() - typed.length()) <= allowed && edits(typed, word) <= allowed)
                .sorted(Comparator.comparingInt(word -> edits(typed, word)))
                .toList();
    }

    /** A question to append to an error, or nothing if no known word is near. */
    public static String suggestion(String typed, Collection<String> known) {
        List<String> near = nearest(typed, known);
        return near.isEmpty() ? "" : " Did you mean " + near.get(0) + "?";
    }

    /** The known word that is least unlike the typed one, however unlike that is. */
    public static Optional<String> closest(String typed, Collection<String> known) {
        return known.stream().min(Comparator.comparingInt(word -> edits(typed, word)));
    }

    /** The Levenshtein distance, ignoring letter case. */
    private static int edits(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 0; i < from.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < to.length(); j++) {
                int replaced = diagonal + (from.regionMatches(true, i, to, j, 1) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(replaced, Math.min(diagonal, row[j]) + 1);
            }
        }
        return row[to.length()];
    }

    /** "3 days", in the largest unit of which there are at least two. */
    public static String duration(Duration time) {
        if (time.toDays() > 1) {
            return count(time.toDays(), "day");
        }
        return time.toHours() > 1 ? count(time.toHours(), "hour") : count(time.toMinutes(), "minute");
    }

    /** Lower case, with each character outside a-z, 0-9 and _ replaced by _. */
    public static String plain(String text) {
        return text.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9_]", "_");
    }
}
