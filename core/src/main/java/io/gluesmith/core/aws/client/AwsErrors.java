package io.gluesmith.core.aws.client;

import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.ApiCallTimeoutException;
import software.amazon.awssdk.core.exception.SdkException;

/** The one place where SDK errors become a cause and a cure. */
public final class AwsErrors {
    private static final Set<String> TRANSIENT_CODES = Set.of(
            "ConcurrentModificationException",
            "ConditionalRequestConflict",
            "InternalError",
            "InternalServiceException",
            "OperationTimeoutException",
            "RequestTimeout");
    private static final String SIGN_IN = "Sign in (aws sso login), or set AWS_PROFILE or AWS_ACCESS_KEY_ID.";

    private AwsErrors() {}

    /** Whether the same call may well work later. */
    public static boolean isTransient(SdkException error) {
        if (error instanceof AwsServiceException service) {
            return service.isThrottlingException()
                    || service.statusCode() >= 500
                    || TRANSIENT_CODES.contains(code(service));
        }
        return causes(error)
                .anyMatch(cause -> cause instanceof IOException || cause instanceof ApiCallTimeoutException);
    }

    /** One line: what went wrong, and what to do about it. */
    public static String describe(SdkException error) {
        return error instanceof AwsServiceException service ? answered(service) : unanswered(error);
    }

    private static String answered(AwsServiceException error) {
        String said = quote(error);
        return switch (code(error)) {
            case "NoSuchBucket" -> "The bucket does not exist (" + said + "). Check the lake's s3:// address.";
            case "PermanentRedirect", "AuthorizationHeaderMalformed", "IllegalLocationConstraintException" ->
                wrongRegion(error);
            case "ExpiredToken",
                    "ExpiredTokenException",
                    "InvalidAccessKeyId",
                    "InvalidClientTokenId",
                    "InvalidSignatureException",
                    "SignatureDoesNotMatch",
                    "UnrecognizedClientException" -> "AWS does not accept the credentials (" + said + "). " + SIGN_IN;
            default -> {
                if (error.statusCode() == 301) {
                    yield wrongRegion(error);
                }
                if (error.statusCode() == 403 || code(error).startsWith("AccessDenied")) {
                    yield "Access was denied (" + said + "). Grant it in IAM, and check the bucket's policy, the KMS"
                            + " key's policy and Lake Formation.";
                }
                yield isTransient(error)
                        ? "AWS is throttling or failing (" + said + "). Run it again."
                        : "AWS refused the request (" + said + ").";
            }
        };
    }

    private static String wrongRegion(AwsServiceException error) {
        return Optional.ofNullable(error.awsErrorDetails())
                .map(AwsErrorDetails::sdkHttpResponse)
                .flatMap(response -> response.firstMatchingHeader("x-amz-bucket-region"))
                .map(region -> "The bucket is in another region. Use the region " + region + ".")
                .orElse("The bucket is in another region (" + quote(error) + "). Use the bucket's region.");
    }

    private static String unanswered(SdkException error) {
        String message = firstLine(error.rawMessage());
        if (message.contains("Unable to load credentials")) {
            return "No AWS credentials were found. " + SIGN_IN;
        }
        if (error instanceof ApiCallTimeoutException) {
            return "AWS did not answer in time. Check the network and any proxy, and run it again.";
        }
        if (isTransient(error)) {
            return "AWS cannot be reached (" + message + "). Check the region, the network and AWS_ENDPOINT_URL.";
        }
        return "The call to AWS failed (" + message + ").";
    }

    private static String quote(AwsServiceException error) {
        AwsErrorDetails details = error.awsErrorDetails();
        if (details == null || details.errorCode() == null) {
            return "HTTP " + error.statusCode();
        }
        return details.serviceName() + " " + details.errorCode() + ": " + firstLine(details.errorMessage());
    }

    static String code(AwsServiceException error) {
        return Optional.ofNullable(error.awsErrorDetails())
                .map(AwsErrorDetails::errorCode)
                .orElse("");
    }

    private static String firstLine(@Nullable String text) {
        return text == null ? "" : text.lines().findFirst().orElse("");
    }

    private static Stream<Throwable> causes(Throwable error) {
        return Stream.iterate(error, Objects::nonNull, Throwable::getCause);
    }
}
