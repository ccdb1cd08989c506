package io.gluesmith.core.aws.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gluesmith.bench.Traffic;
import io.gluesmith.core.aws.client.AwsClients;
import io.gluesmith.core.aws.client.AwsException;
import io.gluesmith.core.aws.client.Scheduler;
import io.gluesmith.core.model.lake.FileVersion;
import io.gluesmith.it.stack.Deployed;
import io.gluesmith.it.support.SharedAws;
import io.gluesmith.it.support.TestLake;
import io.gluesmith.sandbox.aws.LocalAws;
import io.gluesmith.sandbox.gateway.AwsError;
import io.gluesmith.sandbox.gateway.Gateway;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.core.ResponseBytes;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/** What a move keeps, whole or in parts. The threshold for parts is lowered from 5 GB. */
@ExtendWith(SharedAws.class)
class FileMoverIT {
    private static final int PART = 5 << 20;
    private static final String SOURCE = "t/LOAD00000001.parquet";
    private static final String DESTINATION = "t/2023/02/22/LOAD00000001.parquet";

    private final TestLake lake;
    private final S3Client s3;
    private final AwsClients clients;

    FileMoverIT(LocalAws aws) {
        lake = new TestLake(aws);
        s3 = aws.s3();
        clients = new AwsClients(s3, aws::glue, Scheduler.SYSTEM);
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 2 * PART + 100})
    void theBytesAndAllThatDescribesThemSurvive(int size) {
        byte[] content = put(size);

        Traffic traffic = Traffic.during(
                lake.aws, LocalAws.ACCESS_KEY, () -> assertThat(move()).isEqualTo(FileMover.Deletion.DELETED));

        ResponseBytes<GetObjectResponse> copy =
                s3.getObjectAsBytes(get -> get.bucket(lake.name).key(DESTINATION));
        assertThat(lake.keys()).containsExactly(DESTINATION);
        assertThat(copy.asByteArray()).isEqualTo(content);
        assertThat(traffic.operations()).filteredOn("UploadPartCopy"::equals).hasSize(size > PART ? 3 : 0);
        assertThat(copy.response().metadata())
                .containsEntry("team", "data")
                .containsEntry("gluesmith-source-key", SOURCE);
        assertThat(List.of(
                        copy.response().contentType(),
                        copy.response().cacheControl(),
                        copy.response().storageClassAsString(),
                        copy.response().ssekmsKeyId()))
                .containsExactly("application/x-parquet", "no-cache", "STANDARD_IA", Deployed.KMS_KEY);
        assertThat(s3.getObjectTagging(get -> get.bucket(lake.name).key(DESTINATION))
                        .tagSet())
                .extracting(tag -> tag.key() + "=" + tag.value())
                .containsExactly("keep=7 years");
        assertThat(s3.getObjectAnnotationAsBytes(
                                get -> get.bucket(lake.name).key(DESTINATION).annotationName("summary"))
                        .asUtf8String())
                .isEqualTo("loaded");
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 2 * PART + 100})
    void aRefusalWithinAnHttp200IsAConditionThatFailed(int size) {
        put(size);
        lake.text(DESTINATION, "another file");
        FileMover mover = new FileMover(clients, lake.name, new Copier(s3, PART, PART));

        assertThat(mover.copy(mover.inspect(SOURCE).orElseThrow().file(), DESTINATION))
                .isEmpty();
    }

    @Test
    void aFailedCopyInPartsLeavesTheSourceAndNoUpload() {
        put(2 * PART + 100);

        moveRefusing(Set.of("CompleteMultipartUpload"));

        assertThat(lake.keys()).containsExactly(SOURCE);
        assertThat(s3.listMultipartUploads(list -> list.bucket(lake.name)).uploads())
                .isEmpty();
    }

    @Test
    void theUploadOfARunThatCouldNotCleanUpIsAbortedByTheNext() {
        put(2 * PART + 100);
        moveRefusing(Set.of("UploadPartCopy", "AbortMultipartUpload"));
        assertThat(s3.listMultipartUploads(list -> list.bucket(lake.name)).uploads())
                .hasSize(1);

        move();

        assertThat(lake.keys()).containsExactly(DESTINATION);
        assertThat(s3.listMultipartUploads(list -> list.bucket(lake.name)).uploads())
                .isEmpty();
    }

    private void moveRefusing(Set<String> operations) {
        Gateway.Registration refusing = lake.aws.intercept((request, next) -> {
            if (operations.contains(request.operation())) {
                throw new AwsError(403, "AccessDenied", "No.");
            }
            return next.send(request);
        });
        try (refusing) {
            assertThatThrownBy(this::move).isInstanceOf(AwsException.class);
        }
    }

    private FileMover.Deletion move() {
        FileMover mover = new FileMover(clients, lake.name, new Copier(s3, PART, PART));
        FileVersion file = mover.inspect(SOURCE).orElseThrow().file();
        return mover.deleteSource(mover.copy(file, DESTINATION).orElseThrow());
    }

    private byte[] put(int size) {
        byte[] content = new byte[size];
        new Random(size).nextBytes(content);
        s3.putObject(
                put -> put.bucket(lake.name)
                        .key(SOURCE)
                        .metadata(Map.of("team", "data"))
                        .tagging("keep=7%20years")
                        .contentType("application/x-parquet")
                        .cacheControl("no-cache")
                        .storageClass("STANDARD_IA")
                        .serverSideEncryption("aws:kms")
                        .ssekmsKeyId(Deployed.KMS_KEY),
                RequestBody.fromBytes(content));
        s3.putObjectAnnotation(
                put -> put.bucket(lake.name).key(SOURCE).annotationName("summary"), RequestBody.fromString("loaded"));
        return content;
    }
}
