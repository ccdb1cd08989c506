package io.gluesmith.core.model.schema;

import java.util.Set;

/** The column that leads each of DMS's change rows, and says whether it is an insert, an update or a delete. */
public final class OpColumn {
    /** As the catalog spells it. */
    public static final String NAME = "op";

    public static final String IN_FILES = "Op";
    public static final String INSERT = "I";

    private static final Set<String> VALUES = Set.of("I", "U", "D");

    private OpColumn() {}

    public static boolean isName(String column) {
        return NAME.equalsIgnoreCase(column);
    }

    public static boolean isValue(String value) {
        return VALUES.contains(value);
    }
}
