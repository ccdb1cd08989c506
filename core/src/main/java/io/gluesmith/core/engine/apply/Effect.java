package io.gluesmith.core.engine.apply;

import io.gluesmith.core.model.change.Fate;

/** What trying one change came to. */
enum Effect {
    APPLIED(Fate.APPLIED, false),
    /** It was applied, and showed that someone else is at work on the same file. */
    APPLIED_IN_A_RACE(Fate.APPLIED, true),
    /** Its condition failed, and nothing was written. */
    OVERTAKEN(Fate.NOT_APPLIED, true),
    /** A file was copied, and then found at either end not to be as it was left. */
    OVERTAKEN_HALFWAY(Fate.UNCONFIRMED, true),
    /** A file was copied, and its source is still to be deleted. */
    HALFWAY(Fate.UNCONFIRMED, false),
    /** It was not begun, or was refused before it wrote. */
    NOT_TRIED(Fate.NOT_APPLIED, false),
    /** It ended in an error, perhaps after it had written. */
    FAILED(Fate.UNCONFIRMED, false);

    private final Fate fate;
    private final boolean surprising;

    Effect(Fate fate, boolean surprising) {
        this.fate = fate;
        this.surprising = surprising;
    }

    Fate fate() {
        return fate;
    }

    boolean isSurprising() {
        return surprising;
    }
}
