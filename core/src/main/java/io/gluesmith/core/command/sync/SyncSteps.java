package io.gluesmith.core.command.sync;

import java.util.List;

/**
 * The two steps that take a batch of tables through a sync. They are apart because a crawl may come between them, and
 * because only the first may need the right to delete. Each is called through a {@link Round}.
 */
public interface SyncSteps {
    /** Surveys the tables, and moves their files. Those that still wait for it ran out of time, or met an error that may pass. */
    List<TableProgress> moveFiles(List<TableProgress> batch);

    /** Writes the tables to the catalog. One whose layout changes may then wait for {@link #moveFiles} once more. */
    List<TableProgress> publish(List<TableProgress> batch);
}
