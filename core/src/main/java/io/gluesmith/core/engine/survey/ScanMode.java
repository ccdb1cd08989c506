package io.gluesmith.core.engine.survey;

/** How much of a table is looked at. */
public enum ScanMode {
    /** The files that no earlier sync has read, as far as the budget goes. */
    NEW,
    /** Its oldest and newest files, and those between only where the two differ. */
    QUICK,
    /** Every file, whether or not it was read before. */
    FULL
}
