package io.gluesmith.core.model.change;

import io.gluesmith.core.model.lake.S3Folder;
import java.util.List;

/** The changes to make to one table, in order. A whole plan is a list of these, and they are independent. */
public record TablePlan(String table, S3Folder location, List<Change> changes) {
    public boolean movesFiles() {
        return changes.stream().anyMatch(Change.OfFile.class::isInstance);
    }
}
