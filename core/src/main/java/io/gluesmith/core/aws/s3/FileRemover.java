package io.gluesmith.core.aws.s3;

import io.gluesmith.core.aws.client.AwsException;
import io.gluesmith.core.aws.client.Parallel;
import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.model.lake.S3Folder;
import java.util.List;
import software.amazon.awssdk.services.s3.S3Client;

/** Deletes files that Gluesmith itself has written. A lake's own files leave only through {@link FileMover}. */
public final class FileRemover {
    private static final int FILES_AT_ONCE = 16;

    private final S3Client s3;

    public FileRemover(S3Client s3) {
        this.s3 = s3;
    }

    public void delete(S3Folder folder, List<LakeFile> files) {
        Parallel.map(
                files,
                FILES_AT_ONCE,
                file -> AwsException.translating(() -> s3.deleteObject(
                        request -> request.bucket(folder.bucket()).key(folder.key(file.path())))));
    }
}
