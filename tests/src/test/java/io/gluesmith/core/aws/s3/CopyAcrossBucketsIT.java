package io.gluesmith.core.aws.s3;

import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.read.dms.DmsFileNaming;
import io.gluesmith.it.support.SharedAws;
import io.gluesmith.sandbox.aws.LocalAws;
import java.time.Instant;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedAws.class)
class CopyAcrossBucketsIT {
    @Test
    void copiesALargeFileToAnotherBucketInParts(LocalAws aws) {
        S3Folder from = new S3Folder(SharedAws.unique("from"), "staging/");
        S3Folder to = new S3Folder(SharedAws.unique("into"), "copy/");
        byte[] content = new byte[6 << 20];
        new Random(8).nextBytes(content);
        aws.createLake(from.bucket()).put(from.key("large"), content, Instant.EPOCH);
        aws.createLake(to.bucket());
        LakeFile file = new Listings(aws.s3(), DmsFileNaming.DMS)
                .files(from)
                .findFirst()
                .orElseThrow();

        assertThat(new Copier(aws.s3(), 1, 5 << 20).copy(from, file, to, "renamed"))
                .isTrue();

        var copy = aws.s3().getObjectAsBytes(get -> get.bucket(to.bucket()).key(to.key("renamed")));
        assertThat(copy.asByteArrayUnsafe()).isEqualTo(content);
        assertThat(copy.response().eTag()).endsWith("-2\"");
    }
}
