package io.gluesmith.core.engine.plan.table;

import io.gluesmith.core.model.change.Change;
import io.gluesmith.core.model.finding.FindingKind;
import io.gluesmith.core.model.finding.Findings;
import io.gluesmith.core.model.partition.Layout;
import io.gluesmith.core.model.partition.PartitionFolders;
import io.gluesmith.core.model.table.PartitionDefinition;
import io.gluesmith.core.model.table.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Orders a table's changes to the catalog: its definition, and its partitions where those are registered. It does no I/O. */
public final class CatalogPlanner {
    private CatalogPlanner() {}

    public record CatalogPlan(List<Change> changes, Findings findings) {}

    /** For a table whose partitions are projected, or that has none. */
    public static CatalogPlan plan(DefinitionPlan definition) {
        return new CatalogPlan(withViews(definition, put(definition, definition.table())), definition.findings());
    }

    /**
     * Also adds the partitions that are missing, and gives the others the table's columns, since an engine refuses a
     * partition whose own copy is stale. Of two folders of which one holds the other, only the outer is a partition.
     */
    public static CatalogPlan plan(
            DefinitionPlan definition,
            PartitionTypes types,
            List<Layout.Partition> found,
            Stream<PartitionDefinition> registered) {
        TableDefinition table = definition.table();
        PartitionFolders all = new PartitionFolders(found.stream().map(Layout.Partition::path));
        List<Layout.Partition> folders = found.stream()
                .filter(folder -> all.around(folder.path()).findAny().isEmpty())
                .toList();
        PartitionPlanner partitions = new PartitionPlanner(table, types, folders);
        registered.forEach(partitions::add);
        Findings findings = definition.findings().plus(partitions.conflicts());
        Optional<TableDefinition> before =
                definition.before().filter(published -> TransitionalProjection.isNeeded(published, table));
        Optional<TableDefinition> bridge = before.flatMap(published ->
                TransitionalProjection.between(published, table, types.desired().layout(), folders));
        List<Change> changes = new ArrayList<>(put(definition, bridge.orElse(table)));
        changes.addAll(partitions.changes());
        List<String> stripped =
                before.filter(TableDefinition::projectsPartitions).isPresent()
                        ? List.of("replaced its projection with registered partitions")
                        : List.of();
        if (bridge.isPresent()) {
            changes.add(new Change.PutTable(bridge, Optional.of(table), List.of(), stripped));
        } else if (before.isPresent()) {
            findings = findings.plus(
                    List.of(
                            FindingKind.UNREGISTERED_PARTITION.warning(
                                    "No projection can describe its folders, so queries miss rows from when it gains its keys until its partitions are registered.")));
        }
        return new CatalogPlan(withViews(definition, changes), findings);
    }

    /** Views come last, once what they read is whole. What the plan has to say goes with its first definition. */
    private static List<Change> withViews(DefinitionPlan definition, List<Change> ofTable) {
        List<Change> changes = new ArrayList<>(ofTable);
        definition.views().stream().filter(ViewPlan::changes).forEach(view -> {
            boolean first = changes.stream().noneMatch(Change.PutTable.class::isInstance);
            changes.add(new Change.PutTable(
                    view.before(),
                    view.after(),
                    first ? definition.columnChanges() : List.of(),
                    first ? definition.changes() : List.of()));
        });
        return changes;
    }

    private static List<Change> put(DefinitionPlan definition, TableDefinition table) {
        return definition.before().equals(Optional.of(table))
                ? List.of()
                : List.of(new Change.PutTable(
                        definition.before(), Optional.of(table), definition.columnChanges(), definition.changes()));
    }
}
