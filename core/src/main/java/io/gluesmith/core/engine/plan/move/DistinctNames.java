package io.gluesmith.core.engine.plan.move;

import io.gluesmith.core.model.lake.FileVersion;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.text.Digest;

/** The name that a file gets when another object has its own. It is stored in the lake, so the recipe is fixed. */
public final class DistinctNames {
    private DistinctNames() {}

    /** Every run picks the same path for the same file, however often it has moved. */
    static String of(S3Folder table, FileVersion origin, String path) {
        String suffix = Digest.of(
                table.pathOf(origin.key()),
                '"' + origin.eTag() + '"',
                Long.toString(origin.size()),
                Long.toString(origin.modified().getEpochSecond()));
        int extension = path.indexOf('.', Math.max(path.lastIndexOf('/'), path.lastIndexOf("LOAD")));
        int at = extension < 0 ? path.length() : extension;
        return path.substring(0, at) + "-" + suffix + path.substring(at);
    }

    /** The path that a file would have had, if no other object had been there. */
    public static String withoutSuffix(String path) {
        return path.replaceFirst("-[0-9a-f]{12}(?=\\.[^/]*$)", "");
    }
}
