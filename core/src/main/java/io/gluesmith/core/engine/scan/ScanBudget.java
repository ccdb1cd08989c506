package io.gluesmith.core.engine.scan;

import io.gluesmith.core.aws.client.Deadline;

/** How much one sync may read of one table, beyond samples. */
public record ScanBudget(long files, long bytes, Deadline deadline) {
    /** So that a batch of tables is read within one call of a function. */
    private static final long USUAL_BYTES = 256_000_000;

    public static ScanBudget of(int files) {
        return new ScanBudget(files, USUAL_BYTES, Deadline.NONE);
    }

    /** All files, for as long as there is time. */
    public static ScanBudget until(Deadline deadline) {
        return new ScanBudget(Long.MAX_VALUE, Long.MAX_VALUE, deadline);
    }

    boolean allowsMore() {
        return files == Long.MAX_VALUE && !deadline.hasPassed();
    }
}
