package io.gluesmith.core.model.schema;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.Set;

/**
 * How a table's CSV files are written. Its JSON form is stored.
 *
 * @param quoted whether a quoted value was seen in them
 * @param op whether the table's first column is DMS's Op
 * @param loadWidth how many of the table's columns the widest LOAD file fills
 */
public record CsvDialect(
        char delimiter,
        boolean header,
        boolean quoted,
        boolean op,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Set<Quirk> quirks,
        int loadWidth) {

    /** What a table over the files must allow for. */
    public enum Quirk {
        /** The table has Op, and LOAD rows start with the column after it. */
        LOADS_LACK_OP,
        /** A quote is a character like any other. */
        QUOTES_OFF,
        BLANK_LINES,
        /** Some value is empty or the word NULL, and may stand for a null. */
        BLANK_VALUES,
        /** Some value fits its type in a spelling that only a cast reads, such as 1 for true. */
        NEEDS_CAST,
        /** Times or sequence numbers are not in DMS's usual form. */
        UNUSUAL_ORDER_VALUES
    }

    public boolean has(Quirk quirk) {
        return quirks.contains(quirk);
    }
}
