package io.gluesmith.repartition.pattern;

import io.gluesmith.core.model.partition.FolderTemplate;
import io.gluesmith.core.model.partition.HiveNames;
import io.gluesmith.core.model.pattern.FolderPattern;
import io.gluesmith.core.model.pattern.PartitionPattern;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The folders that a pattern's partitions are written to. Unlike OLake, it escapes values as Hive does. */
public final class PatternPaths {
    private PatternPaths() {}

    /** The path of the partition that has these values, with a slash after each folder. */
    public static String of(PartitionPattern pattern, List<String> values) {
        List<FolderPattern> keys = pattern.keys();
        return new FolderTemplate(
                        pattern.folders().stream().flatMap(PatternPaths::pieces).toList())
                .folderOf(IntStream.range(0, keys.size())
                        .mapToObj(i -> spell(keys.get(i), values.get(i)))
                        .toList());
    }

    private static Stream<FolderTemplate.Piece> pieces(FolderPattern folder) {
        String start = folder.label().map(key -> HiveNames.visible(key + "=")).orElse("");
        return folder.isKey()
                ? Stream.of(
                        new FolderTemplate.Text(start),
                        new FolderTemplate.Key(folder.keyName(), FolderTemplate.ANY_VALUE),
                        new FolderTemplate.Text("/"))
                : Stream.of(new FolderTemplate.Text(spell(folder, folder.text()) + "/"));
    }

    private static String spell(FolderPattern folder, String value) {
        return folder.label().isPresent() ? HiveNames.escape(value) : HiveNames.visible(HiveNames.escape(value));
    }
}
