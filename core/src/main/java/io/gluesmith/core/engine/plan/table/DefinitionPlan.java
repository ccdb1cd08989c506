package io.gluesmith.core.engine.plan.table;

import io.gluesmith.core.model.report.Findings;
import io.gluesmith.core.model.schema.ColumnChange;
import io.gluesmith.core.model.table.TableDefinition;
import io.gluesmith.core.model.table.TableFamily;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The definitions that a folder should have, and how they differ from those that it has.
 *
 * @param table the one that reads the files
 * @param views those over it, each after any that it needs
 * @param changes those other than to columns, a phrase each
 * @param query one to try on the table
 */
public record DefinitionPlan(
        Optional<TableDefinition> before,
        TableDefinition table,
        List<ViewPlan> views,
        List<ColumnChange> columnChanges,
        List<String> changes,
        List<String> conflicts,
        List<String> warnings,
        String query) {

    /** Empty when the published table is right already. */
    public Optional<TableDefinition> write() {
        return Optional.of(table).filter(wanted -> !before.equals(Optional.of(wanted)));
    }

    public DefinitionPlan plus(
            List<ViewPlan> moreViews, List<String> moreChanges, Findings findings, String otherQuery) {
        Findings all = new Findings(conflicts, warnings).plus(findings);
        return new DefinitionPlan(
                before,
                table,
                Stream.concat(views.stream(), moreViews.stream()).toList(),
                columnChanges,
                Stream.concat(changes.stream(), moreChanges.stream()).toList(),
                all.conflicts(),
                all.warnings(),
                otherQuery);
    }

    /** Whether the catalog is still as this plan found it. */
    public boolean standsFor(TableFamily published) {
        return before.equals(published.named(table.name()))
                && views.stream().allMatch(view -> view.before().equals(published.named(view.name())));
    }
}
