package io.gluesmith.repartition.output;

import io.gluesmith.core.model.lake.S3Folder;
import java.util.List;

/**
 * A partition's files, as a run has placed them.
 *
 * @param path the pattern's folders for these values
 * @param location the run's own folder beneath them
 */
record PlacedPartition(List<String> values, String path, S3Folder location, long rows) {}
