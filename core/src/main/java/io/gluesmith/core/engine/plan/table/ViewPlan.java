package io.gluesmith.core.engine.plan.table;

import io.gluesmith.core.model.table.TableDefinition;
import java.util.Optional;

/** The view that should have a name, and what has it now. Without {@code after}, a view of ours is to be dropped. */
public record ViewPlan(String name, Optional<TableDefinition> before, Optional<TableDefinition> after) {

    public boolean changes() {
        return !before.equals(after);
    }
}
