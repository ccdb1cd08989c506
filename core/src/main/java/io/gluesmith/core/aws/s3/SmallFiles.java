package io.gluesmith.core.aws.s3;

import io.gluesmith.core.aws.client.AwsException;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.report.RefusedException;
import io.gluesmith.core.model.text.TypedText;
import java.nio.file.Path;
import java.util.Optional;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;

/** Fetches a file that a person has named, from S3 or from disk. */
public final class SmallFiles {

    private SmallFiles() {}

    /**
     * All of the file.
     *
     * @throws RefusedException when it is not there, or is past the limit
     */
    public static byte[] read(S3Client s3, String address) {
        Optional<S3Folder> object = S3Folder.parse(address);
        if (object.isEmpty()) {
            return TypedText.bytesOf(Path.of(address), RefusedException::invalid);
        }
        String key = object.get().prefix().replaceFirst("/$", "");
        try {
            String range = "bytes=0-" + TypedText.LONGEST_FILE;
            var content = s3.getObjectAsBytes(
                    request -> request.bucket(object.get().bucket()).key(key).range(range));
            return TypedText.withinLimit(address, content.asByteArrayUnsafe(), RefusedException::invalid);
        } catch (SdkException e) {
            AwsException error = AwsException.of(e);
            throw error.isTransient()
                    ? error
                    : RefusedException.invalid("Cannot read " + address + ". " + error.reason());
        }
    }
}
