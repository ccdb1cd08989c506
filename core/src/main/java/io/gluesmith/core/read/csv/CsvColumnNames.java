package io.gluesmith.core.read.csv;

import io.gluesmith.core.model.schema.OpColumn;
import io.gluesmith.core.model.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The names of CSV columns. Only the position counts, so a name that Glue or the engine would refuse is mended. */
public final class CsvColumnNames {

    private static final int LONGEST_NAME = 240;

    private CsvColumnNames() {}

    /** Names for this many columns: those given, and numbers for the rest, as in a change file. */
    public static List<String> of(List<String> given, int width, boolean op) {
        Set<String> names = new LinkedHashSet<>();
        for (int i = 0; i < width; i++) {
            String name = i < given.size() ? mended(given.get(i)) : "";
            if (name.isEmpty()) {
                name = op && i == 0 ? OpColumn.NAME : "col" + (op ? i : i + 1);
            }
            String distinct = name;
            for (int n = 2; !names.add(distinct); n++) {
                distinct = name + "_" + n;
            }
        }
        return List.copyOf(names);
    }

    /** Names that start with $ are the engine's own. */
    private static String mended(String name) {
        return Words.cut(name.strip().toLowerCase(Locale.ROOT), LONGEST_NAME).replaceAll("^\\$|[,\\p{Cc}\\uFFFF]", "_");
    }

    /** Without a header, DMS's timestamp is the column after Op, unless someone has given that another name. */
    public static Optional<String> timestampAmong(List<String> names) {
        return withOp(names, false).stream().findFirst().filter(CsvColumnNames::isNumbered);
    }

    public static boolean isNumbered(String name) {
        return name.matches("col\\d+");
    }

    /** The same names, with Op in front or without it. */
    public static List<String> withOp(List<String> names, boolean op) {
        List<String> all = new ArrayList<>(names.subList(startWithOp(names) ? 1 : 0, names.size()));
        if (op && !names.isEmpty()) {
            all.add(0, OpColumn.NAME);
        }
        return all;
    }

    public static boolean startWithOp(List<String> names) {
        return !names.isEmpty() && OpColumn.isName(names.get(0));
    }
}
