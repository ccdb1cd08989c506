package io.gluesmith.core.engine.scan;

import io.gluesmith.core.model.finding.Findings;
import io.gluesmith.core.model.schema.CsvDialect;
import io.gluesmith.core.model.schema.SchemaVersion;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a table's files call for.
 *
 * @param versions those of the full load first, then those of the changes, oldest first
 * @param damaged the paths of files that would make queries fail wherever they were moved to
 * @param complete whether every file has been read to its end
 */
public record InferredSchema(
        List<SchemaVersion> versions,
        Optional<CsvDialect> csv,
        Findings findings,
        Set<String> damaged,
        boolean complete) {}
