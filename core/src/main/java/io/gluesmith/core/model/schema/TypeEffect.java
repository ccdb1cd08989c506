package io.gluesmith.core.model.schema;

import static java.util.Comparator.naturalOrder;

import java.util.Optional;

/** What a query gets from a Parquet file whose column has another type than the table's, the mildest first. */
public enum TypeEffect {
    WORKS("works"),
    OMITS_FIELDS("does not see all their fields"),
    OVERFLOWS("fails on any value that is too large for it"),
    ROUNDS("rounds their values"),
    /** The engine takes the stored bytes for the table's type wherever the two are stored alike. */
    MISREADS("can get wrong values, or fail"),
    FAILS("fails");

    private final String phrase;

    TypeEffect(String phrase) {
        this.phrase = phrase;
    }

    public static TypeEffect of(HiveType table, HiveType file) {
        Optional<NestedType> mine = NestedType.of(table);
        Optional<NestedType> theirs = NestedType.of(file);
        if (mine.isPresent() && theirs.isPresent()) {
            return ofNested(mine.get(), theirs.get());
        }
        if (table.isDecimal() && file.isDecimal()) {
            if (table.scale() < file.scale()) {
                return ROUNDS;
            }
            return table.wholeDigits() < file.wholeDigits() ? OVERFLOWS : WORKS;
        }
        if (table.widenedFor(file).filter(table::equals).isPresent() || (table.isBytes() && file.isBytes())) {
            return WORKS;
        }
        if (table.isInteger() && file.isInteger()) {
            return OVERFLOWS;
        }
        return mayBeStoredAlike(table, file) ? MISREADS : FAILS;
    }

    /**
     * Whether pinning the table's type settles what it does to the file's. A pin accepts a loss of detail. It cannot accept
     * wrong values, or failures that another type would spare.
     */
    public static boolean isAcceptedByPin(HiveType table, HiveType file) {
        TypeEffect effect = of(table, file);
        return effect == OVERFLOWS ? !isCuredByWidening(table, file) : !effect.isIncompatible();
    }

    static boolean isCuredByWidening(HiveType table, HiveType file) {
        return table.widenedFor(file).filter(wider -> wider.reads(file)).isPresent();
    }

    /** Whether the two types have nothing in common, so that no third reads both. */
    public boolean isIncompatible() {
        return this == MISREADS || this == FAILS;
    }

    private static TypeEffect ofNested(NestedType table, NestedType file) {
        if (!table.kind().equals(file.kind())) {
            return MISREADS;
        }
        return file.parts().entrySet().stream()
                .map(part -> Optional.ofNullable(table.parts().get(part.getKey()))
                        .map(type -> of(type, part.getValue()))
                        .orElse(OMITS_FIELDS))
                .max(naturalOrder())
                .orElse(WORKS);
    }

    private static boolean mayBeStoredAlike(HiveType table, HiveType file) {
        boolean takesIntegers =
                table.isInteger() || table.isDecimal() || table.text().matches("float|date");
        return (takesIntegers && (file.isInteger() || file.isDecimal()))
                || (table.isBytes() && file.isDecimal())
                || (table.isInteger() && file.text().equals("timestamp"));
    }

    /** As it follows "a query that reads the column in those files". */
    public String phrase() {
        return phrase;
    }
}
