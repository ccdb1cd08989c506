package io.gluesmith.core.aws.s3;

import io.gluesmith.core.aws.client.AwsException;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.model.NoSuchBucketException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Recognizes the ways in which S3 turns down a conditional request. */
final class ConditionFailures {
    private ConditionFailures() {}

    /** The object changed, appeared or went meanwhile. A copy may say so within an HTTP 200. */
    static boolean failed(SdkException error) {
        return error instanceof S3Exception answer
                && !(error instanceof NoSuchBucketException)
                && (Set.of(404, 409, 412).contains(answer.statusCode())
                        || Set.of("PreconditionFailed", "ConditionalRequestConflict", "NoSuchKey")
                                .contains(AwsException.of(error).code()));
    }

    /** The call's answer, or nothing if its condition failed. */
    static <T> Optional<T> unlessFailed(Supplier<T> conditionalCall) {
        try {
            return Optional.of(conditionalCall.get());
        } catch (SdkException e) {
            if (failed(e)) {
                return Optional.empty();
            }
            throw AwsException.of(e);
        }
    }

    static String quoted(String eTag) {
        return '"' + eTag + '"';
    }
}
