package io.gluesmith.core.read.csv;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What a column's values look like. It tells a header from a row, and a shifted column from one in its place. */
public enum ValueKind {
    BLANK,
    NUMBER,
    TIME,
    FLAG,
    TEXT;

    private static final Pattern NUMBERS = Pattern.compile("[-+]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?");
    private static final Pattern TIMES = Pattern.compile("\\d{4}-\\d\\d-\\d\\d(?:[ T]\\d\\d:.*)?");

    static ValueKind of(String value) {
        if (value.isBlank() || value.equalsIgnoreCase("null")) {
            return BLANK;
        }
        if (value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false")) {
            return FLAG;
        }
        if (NUMBERS.matcher(value).matches()) {
            return NUMBER;
        }
        return TIMES.matcher(value).matches() ? TIME : TEXT;
    }

    static List<ValueKind> ofColumns(List<List<String>> rows, int width) {
        return IntStream.range(0, width)
                .mapToObj(column -> rows.stream()
                        .filter(row -> column < row.size())
                        .map(row -> of(row.get(column)))
                        .reduce(BLANK, ValueKind::with))
                .toList();
    }

    /** Both lists are of one length. */
    static List<ValueKind> merge(List<ValueKind> one, List<ValueKind> other) {
        return IntStream.range(0, one.size())
                .mapToObj(i -> one.get(i).with(other.get(i)))
                .toList();
    }

    /** Any one column of text may happen to hold only numbers in a few lines. A shift shows in several. */
    static boolean differBeyondChance(List<ValueKind> one, List<ValueKind> other) {
        List<Integer> unlike = IntStream.range(0, one.size())
                .filter(i -> one.get(i).clashesWith(other.get(i)))
                .boxed()
                .toList();
        return unlike.size() > 1 && unlike.stream().anyMatch(i -> one.get(i) != TEXT && other.get(i) != TEXT);
    }

    String describe() {
        return "a " + name().toLowerCase(Locale.ROOT);
    }

    private ValueKind with(ValueKind other) {
        if (this == BLANK || this == other) {
            return other;
        }
        return other == BLANK ? this : TEXT;
    }

    boolean clashesWith(ValueKind other) {
        return this != BLANK && other != BLANK && this != other;
    }
}
