package io.gluesmith.core.engine.apply;

import io.gluesmith.core.model.change.ChangeStatus;

/** What trying one change came to. */
enum AttemptResult {
    APPLIED(ChangeStatus.APPLIED, false),
    /** It was applied, and showed that someone else is at work on the same file. */
    APPLIED_IN_A_RACE(ChangeStatus.APPLIED, true),
    /** Its condition failed, and nothing was written. */
    OVERTAKEN(ChangeStatus.NOT_APPLIED, true),
    /** A file was copied, and then found at either end not to be as it was left. */
    OVERTAKEN_HALFWAY(ChangeStatus.UNCONFIRMED, true),
    /** A file was copied, and its source is still to be deleted. */
    HALFWAY(ChangeStatus.UNCONFIRMED, false),
    /** It was not begun, or was refused before it wrote. */
    NOT_TRIED(ChangeStatus.NOT_APPLIED, false),
    /** It ended in an error, perhaps after it had written. */
    FAILED(ChangeStatus.UNCONFIRMED, false);

    private final ChangeStatus status;
    private final boolean surprising;

    AttemptResult(ChangeStatus status, boolean surprising) {
        this.status = status;
        this.surprising = surprising;
    }

    ChangeStatus status() {
        return status;
    }

    boolean isSurprising() {
        return surprising;
    }
}
