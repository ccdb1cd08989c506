package io.gluesmith.it.support;

import io.gluesmith.core.aws.client.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.http.SdkHttpResponse;
import software.amazon.awssdk.utils.DateUtils;

/**
 * Spares tests the half minute for which a copy settles. In place of a wait that long, S3's clock is put forward, as the
 * Date of its answers shows it. The SDK finds this class through {@code execution.interceptors}.
 */
public final class SkippedWaits implements Scheduler, ExecutionInterceptor {
    private static final Duration SHORTEST_SKIPPED = Duration.ofSeconds(30);
    private static final AtomicLong SKIPPED_SECONDS = new AtomicLong();

    /** It grows with every wait that is skipped. */
    public static long seconds() {
        return SKIPPED_SECONDS.get();
    }

    @Override
    public void sleep(Duration pause) {
        if (pause.compareTo(SHORTEST_SKIPPED) < 0) {
            Scheduler.super.sleep(pause);
        } else {
            SKIPPED_SECONDS.addAndGet(pause.toSeconds());
        }
    }

    @Override
    public SdkHttpResponse modifyHttpResponse(Context.ModifyHttpResponse context, ExecutionAttributes attributes) {
        SdkHttpResponse response = context.httpResponse();
        // The SDK sets its own clock by the Date of some errors.
        if (!response.isSuccessful()) {
            return response;
        }
        return response.toBuilder()
                .putHeader("Date", DateUtils.formatRfc1123Date(Instant.now().plusSeconds(seconds())))
                .build();
    }
}
