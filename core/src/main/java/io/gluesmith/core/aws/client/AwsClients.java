package io.gluesmith.core.aws.client;

import java.util.function.Supplier;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.utils.Lazy;

/** The clients for one lake and its catalog. Glue's is made when it is first needed, since many calls need none. */
public final class AwsClients {
    private final S3Client s3;
    private final Lazy<GlueClient> glue;
    private final Scheduler scheduler;

    public AwsClients(S3Client s3, Supplier<GlueClient> glue, Scheduler scheduler) {
        this.s3 = s3;
        this.glue = new Lazy<>(glue);
        this.scheduler = scheduler;
    }

    /** These clients, but with the access to S3 that the others have. */
    public AwsClients withS3Of(AwsClients others) {
        return new AwsClients(others.s3, this::glue, scheduler);
    }

    public Scheduler scheduler() {
        return scheduler;
    }

    public S3Client s3() {
        return s3;
    }

    public GlueClient glue() {
        return glue.getValue();
    }
}
