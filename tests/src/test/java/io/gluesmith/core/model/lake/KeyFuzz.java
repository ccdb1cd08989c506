package io.gluesmith.core.model.lake;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gluesmith.core.engine.survey.TableSurvey;
import io.gluesmith.core.model.partition.KeyFolders;
import io.gluesmith.core.model.partition.Layout;
import io.gluesmith.core.read.dms.DmsFileNaming;
import java.time.Instant;
import java.util.List;

/** Any text as a key: a folder that is found must spell the key's start, and a layout must read its own name. */
public final class KeyFuzz {
    private KeyFuzz() {}

    public static void fuzzerTestOneInput(byte[] key) {
        String path = new String(key, UTF_8);
        LakeFile file = LakeFile.of(DmsFileNaming.DMS, path, 100, "", Instant.EPOCH, false);
        TableSurvey.of(S3Folder.of("s3://lake/s/t/"), List.of(file));
        boolean right = file.dateFolder()
                        .map(folder -> path.startsWith(folder.path())
                                && folder.layout().folderAt(folder.start()).equals(folder)
                                && Layout.of(folder.layout().text()).equals(folder.layout()))
                        .orElse(true)
                && KeyFolders.of(path)
                        .map(folders -> path.startsWith(folders.path()))
                        .orElse(true);
        if (!right) {
            throw new AssertionError(path);
        }
    }
}
