package io.gluesmith.core.read.csv;

import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.stream.IntStream;

/**
 * What one CSV file holds, short of its values. Its JSON form is stored.
 *
 * @param even whether all its rows have {@code width} values; else that is the commonest number
 * @param names empty without a header
 * @param otherDelimiter one that would split its lines, where the table's does not
 * @param kinds those of each column's first values
 */
public record CsvFileProfile(
        boolean load,
        int width,
        boolean even,
        boolean op,
        HeaderVerdict firstLine,
        List<String> names,
        Optional<Character> otherDelimiter,
        SortedSet<Trait> traits,
        List<ValueKind> kinds) {

    public enum Trait {
        QUOTED_VALUES,
        /** It cannot be RFC 4180, and was read with quotes off. */
        STRAY_QUOTES,
        BLANK_LINES,
        BLANK_VALUES,
        NEEDS_CAST,
        UNUSUAL_ORDER_VALUES
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /** Equal for files that are read alike. Their kinds differ by chance. */
    public CsvFileProfile withoutKinds() {
        return withKinds(List.of());
    }

    /** The profile of both files, unless their kinds show that they are not alike after all. */
    public Optional<CsvFileProfile> plus(CsvFileProfile other) {
        return withoutKinds().equals(other.withoutKinds()) && !ValueKind.differBeyondChance(kinds, other.kinds)
                ? Optional.of(withKinds(ValueKind.merge(kinds, other.kinds)))
                : Optional.empty();
    }

    /** Whether the columns after Op are in another order than the other file's: by name where there is a header, and else by kind. */
    public boolean seemsShiftedFrom(CsvFileProfile other) {
        List<ValueKind> own = afterOp(kinds);
        List<ValueKind> theirs = other.afterOp(other.kinds);
        IntStream shared = IntStream.range(0, Math.min(own.size(), theirs.size()));
        if (!names.isEmpty() && !other.names.isEmpty()) {
            return shared.anyMatch(i ->
                    !afterOp(names).get(i).equals(other.afterOp(other.names).get(i)));
        }
        return own.size() == theirs.size()
                ? ValueKind.differBeyondChance(own, theirs)
                : shared.anyMatch(i -> own.get(i).clashesWith(theirs.get(i)));
    }

    private <T> List<T> afterOp(List<T> columns) {
        return columns.subList(op ? 1 : 0, columns.size());
    }

    private CsvFileProfile withKinds(List<ValueKind> others) {
        return new CsvFileProfile(load, width, even, op, firstLine, names, otherDelimiter, traits, others);
    }
}
