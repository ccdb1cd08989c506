package io.gluesmith.core.model.change;

/** What became of a change, the least certain to have happened first. */
public enum ChangeStatus {
    /** It was not tried, or its condition failed. */
    NOT_APPLIED,
    /** It was about to be tried, and nothing says how that ended. */
    UNCONFIRMED,
    APPLIED
}
