package io.gluesmith.it.support;

import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import software.amazon.awssdk.services.glue.model.Table;
import software.amazon.awssdk.services.s3.model.S3Object;

/** Each key with its ETag, and each table's definition and partitions. */
public record LakeState(Map<String, String> files, List<String> tables) {
    public static LakeState of(Lake lake) {
        return new LakeState(
                lake.s3.listObjectsV2Paginator(list -> list.bucket(lake.name).prefix("s/")).contents().stream()
                        .collect(toMap(S3Object::key, S3Object::eTag)),
                GlueTables.startingWith(lake.glue, lake.name, "s_")
                        .map(table -> describe(lake, table).replace(lake.name, "LAKE"))
                        .sorted()
                        .toList());
    }

    private static String describe(Lake lake, Table table) {
        return GlueTables.inputOf(table).toBuilder()
                        .parameters(new TreeMap<>(table.parameters()))
                        .build() + " "
                + GlueTables.partitions(lake.glue, lake.name, table.name())
                        .map(partition -> partition.storageDescriptor().location()
                                + partition.storageDescriptor().columns())
                        .sorted()
                        .toList();
    }
}
