package io.gluesmith.repartition.output;

import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.pattern.PartitionPattern;
import io.gluesmith.core.model.schema.Column;
import io.gluesmith.repartition.sql.TableName;
import java.util.List;
import software.amazon.awssdk.regions.Region;

/**
 * What the copy is to be.
 *
 * @param columns the source's, its partition keys included
 */
public record CopyDefinition(
        TableName name,
        Region region,
        S3Folder location,
        PartitionPattern pattern,
        TableName source,
        List<Column> columns) {
    public List<String> keys() {
        return pattern.keyNames(columns.stream().map(Column::name).toList());
    }
}
