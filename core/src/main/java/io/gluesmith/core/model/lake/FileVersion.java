package io.gluesmith.core.model.lake;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * One version of an object. A reload reuses the key, so only all four values together identify a file.
 *
 * @param key within the bucket
 * @param modified to the second, since listings and headers differ in precision
 */
public record FileVersion(String key, String eTag, long size, Instant modified) {
    public FileVersion {
        eTag = eTag.replace("\"", "");
        modified = modified.truncatedTo(ChronoUnit.SECONDS);
    }

    public static FileVersion of(S3Folder table, LakeFile file) {
        return new FileVersion(table.key(file.path()), file.eTag(), file.size(), file.modified());
    }
}
