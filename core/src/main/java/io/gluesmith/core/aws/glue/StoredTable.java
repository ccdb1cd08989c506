package io.gluesmith.core.aws.glue;

import io.gluesmith.core.model.table.TableDefinition;
import software.amazon.awssdk.services.glue.model.Table;

/** One version of a table, as it was read. An update is made against it, and keeps all that its definition leaves out. */
public final class StoredTable {
    private final Table glue;
    private final TableDefinition definition;

    StoredTable(Table glue) {
        this.glue = glue;
        this.definition = GlueConverter.definitionOf(glue);
    }

    public String name() {
        return definition.name();
    }

    public TableDefinition definition() {
        return definition;
    }

    Table glue() {
        return glue;
    }
}
