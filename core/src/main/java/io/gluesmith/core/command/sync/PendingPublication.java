package io.gluesmith.core.command.sync;

import io.gluesmith.core.engine.plan.table.DefinitionPlan;
import io.gluesmith.core.engine.plan.table.DesiredTable;
import io.gluesmith.core.model.change.Change;
import io.gluesmith.core.model.partition.Layout;
import java.util.List;
import java.util.Optional;

/**
 * What a table's survey leaves for the step that publishes it.
 *
 * @param definition absent while its columns wait for a crawl
 * @param destinations the partitions that files move into, which a listing may not show yet
 * @param deferredMoves those that end only once the table is published, since until then queries read their sources
 */
public record PendingPublication(
        DesiredTable shape,
        Optional<DefinitionPlan> definition,
        List<Layout.Partition> destinations,
        List<Change> deferredMoves) {}
