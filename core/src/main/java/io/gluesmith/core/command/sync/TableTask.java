package io.gluesmith.core.command.sync;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.gluesmith.core.model.partition.PatternLayout;
import io.gluesmith.core.model.settings.SourceTable;
import io.gluesmith.core.model.table.TableFamily;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A table's folder and the name to publish it under.
 *
 * @param rival an earlier folder of the same schema that comes to the same name
 * @param taken the names of its derived tables that other folders of the schema come to
 * @param source what sourceColumns says of it
 * @param pattern what OLake's catalog says of it
 */
public record TableTask(
        String folder,
        String name,
        Optional<String> rival,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Set<String> taken,
        Optional<SourceTable> source,
        Optional<PatternLayout> pattern) {

    /** Its own name, and those of its derived tables. */
    List<String> names() {
        return TableFamily.namesOf(name);
    }
}
