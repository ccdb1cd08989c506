package io.gluesmith.repartition.advice;

import static java.util.stream.Collectors.joining;

import io.gluesmith.core.config.Target;
import io.gluesmith.core.model.lake.S3Folder;
import java.util.stream.Stream;

/** The repartition command for a table, ready for a POSIX shell. */
final class SuggestedCommand {
    private SuggestedCommand() {}

    static String command(Target target, String table, String pattern, String suffix) {
        String copy = table + "_" + suffix;
        return Stream.of(
                        "gluesmith",
                        "repartition",
                        "--table",
                        target.database() + "." + table,
                        "--by",
                        pattern,
                        "--to",
                        beside(target.lake()).child(copy).uri(),
                        "--as",
                        target.database() + "." + copy,
                        "--region",
                        target.region().id())
                .map(SuggestedCommand::quoted)
                .collect(joining(" "));
    }

    /** Outside the lake, where a sync would take it for a schema. A lake that fills its bucket leaves no such place. */
    private static S3Folder beside(S3Folder lake) {
        return lake.prefix().isEmpty()
                ? new S3Folder(lake.bucket() + "-repartitioned", "")
                : new S3Folder(
                        lake.bucket(), lake.prefix().substring(0, lake.prefix().length() - 1) + "-repartitioned/");
    }

    private static String quoted(String word) {
        return word.matches("[\\w./:-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
