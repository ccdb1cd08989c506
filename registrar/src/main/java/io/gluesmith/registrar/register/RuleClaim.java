package io.gluesmith.registrar.register;

import io.gluesmith.core.model.table.TableDefinition;
import io.gluesmith.core.model.text.Words;
import io.gluesmith.registrar.catalog.CatalogTable;
import io.gluesmith.registrar.catalog.DesiredPartition;
import io.gluesmith.registrar.rules.RuleMatch;
import io.gluesmith.registrar.rules.S3Key;
import java.util.List;
import java.util.Optional;

/** A claim by a key rule, which says all but how many partition keys the table has. */
record RuleClaim(S3Key object, CatalogTable table, RuleMatch.Split split) implements TableClaim {

    @Override
    public List<String> values() {
        return split.values();
    }

    @Override
    public Optional<DesiredPartition> placeIn(TableDefinition definition) {
        boolean fits = definition.partitionKeys().size() == values().size();
        return fits ? Optional.of(new DesiredPartition(values(), split.location())) : Optional.empty();
    }

    @Override
    public Optional<String> objection(Optional<TableDefinition> definition) {
        String problem = definition
                .map(found -> "it makes %s, and %s has %s: %s. Correct the rule"
                        .formatted(
                                Words.count(values().size(), "value"),
                                table.label(),
                                Words.count(found.partitionKeys().size(), "partition key"),
                                Words.choices(found.keyNames())))
                .orElse("there is no table " + table.label() + ". Create it, or correct the rule");
        return Optional.of(
                "Cannot register %s by table record \"%s\" because %s.".formatted(object.uri(), split.rule(), problem));
    }
}
