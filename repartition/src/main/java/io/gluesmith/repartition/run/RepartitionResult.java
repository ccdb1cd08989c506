package io.gluesmith.repartition.run;

import java.time.Instant;
import java.util.List;

/**
 * What a run did, or what a dry run would do.
 *
 * @param replaced how many of the partitions existed before
 * @param untouched the table's other partitions
 * @param sql the statements of a dry run
 */
public record RepartitionResult(
        List<String> keys,
        long partitions,
        long replaced,
        long untouched,
        long rows,
        Instant cutOff,
        long bytesScanned,
        List<String> warnings,
        List<String> sql) {}
