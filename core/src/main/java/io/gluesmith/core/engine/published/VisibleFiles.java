package io.gluesmith.core.engine.published;

import io.gluesmith.core.aws.glue.GlueDatabase;
import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.model.table.TableDefinition;
import java.time.Clock;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.function.Predicate;

/** Which of the files in its folder a query on a table reads. */
public final class VisibleFiles {

    private VisibleFiles() {}

    public static Predicate<LakeFile> of(TableDefinition table, GlueDatabase catalog, Clock clock) {
        PartitionCoverage coverage = PartitionCoverage.of(
                table, catalog.partitions(table.name())::all, LocalDateTime.now(clock.withZone(ZoneOffset.UTC)));
        String location = table.location().orElseThrow().uri();
        return file ->
                !file.ignored() && coverage.partitionOf(location + file.path()).isPresent();
    }
}
