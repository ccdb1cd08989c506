package io.gluesmith.cli;

import io.gluesmith.core.aws.client.AwsException;
import io.gluesmith.core.aws.s3.BucketLifecycle;
import io.gluesmith.core.model.lake.S3Folder;
import java.util.List;
import software.amazon.awssdk.services.s3.S3Client;

/** What init and doctor say of a lake's lifecycle rules. */
final class LifecycleWarnings {

    private LifecycleWarnings() {}

    static List<String> of(S3Client s3, S3Folder lake) {
        try {
            return BucketLifecycle.read(s3, lake.bucket()).stream()
                    .filter(rule -> rule.reaches(lake))
                    .map(rule -> rule.forecast(lake) + " " + rule.cure())
                    .toList();
        } catch (AwsException e) {
            return List.of(BucketLifecycle.whyUnread(lake.bucket(), e));
        }
    }
}
