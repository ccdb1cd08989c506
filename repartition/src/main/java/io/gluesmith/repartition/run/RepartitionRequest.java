package io.gluesmith.repartition.run;

import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.pattern.PartitionPattern;
import io.gluesmith.repartition.sql.TableName;
import io.gluesmith.repartition.sql.WhereCondition;
import java.time.Duration;
import java.util.Optional;
import software.amazon.awssdk.regions.Region;

/**
 * What to copy, and where to.
 *
 * @param grace how long replaced files stay, for queries that began before the switch
 * @param mayShrink whether a partition may be replaced by one with fewer rows
 */
public record RepartitionRequest(
        TableName source,
        PartitionPattern pattern,
        Optional<WhereCondition> where,
        S3Folder to,
        TableName as,
        Region region,
        int maxPartitions,
        Duration grace,
        boolean mayShrink) {}
