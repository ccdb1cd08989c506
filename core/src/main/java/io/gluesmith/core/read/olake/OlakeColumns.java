package io.gluesmith.core.read.olake;

import java.util.Collection;
import java.util.List;

/** The columns that OLake adds to each row. */
public final class OlakeColumns {
    /** The source's primary key, or a hash of it, or without one a hash of the whole row. */
    public static final String ID = "_olake_id";

    /** r for a row of a snapshot, and c, u or d for a change. An incremental sync writes u for every row. */
    public static final String OP = "_op_type";

    /** When OLake wrote the row. */
    public static final String WRITTEN = "_olake_timestamp";

    /** When the source committed the change. For any other row it is absent, null or 1970. */
    public static final String COMMITTED = "_cdc_timestamp";

    private OlakeColumns() {}

    public static boolean areAmong(Collection<String> columns) {
        return columns.containsAll(List.of(ID, OP, WRITTEN));
    }
}
