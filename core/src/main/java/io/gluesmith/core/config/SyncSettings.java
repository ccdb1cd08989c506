package io.gluesmith.core.config;

/**
 * How a target's syncs run.
 *
 * @param stagingDatabase where the crawler writes
 * @param scanBudget how many files of a table one sync reads, beyond samples
 * @param holdsNewColumns whether only a person's run may add a column
 * @param needsApproval whether a new ticket gets only its plan
 */
public record SyncSettings(
        Engine engine, String stagingDatabase, int scanBudget, boolean holdsNewColumns, boolean needsApproval) {
    static final int USUAL_SCAN_BUDGET = 200;

    static String stagingFor(String database) {
        return database + "_gluesmith_staging";
    }
}
