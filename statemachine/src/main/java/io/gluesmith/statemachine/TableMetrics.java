package io.gluesmith.statemachine;

/** What a function and the stack's alarms both call the counts of tables. */
public final class TableMetrics {
    /** Its value is a target's environment and region. */
    public static final String DIMENSION = "Target";

    public static final String BEHIND = "TablesBehind";
    public static final String IN_CONFLICT = "TablesInConflict";
    public static final String STALE = "TablesStale";

    private TableMetrics() {}
}
