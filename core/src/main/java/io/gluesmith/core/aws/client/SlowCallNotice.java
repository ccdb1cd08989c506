package io.gluesmith.core.aws.client;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttribute;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.core.interceptor.SdkExecutionAttribute;

/** Says so when a call to AWS takes long, so that nobody stares at a silent run. */
final class SlowCallNotice implements ExecutionInterceptor {
    private static final ExecutionAttribute<AtomicBoolean> PENDING = new ExecutionAttribute<>("gluesmith.pending");

    private final Executor later;
    private final Consumer<String> listener;

    SlowCallNotice(Duration patience, Consumer<String> listener) {
        this.later = CompletableFuture.delayedExecutor(patience.toMillis(), TimeUnit.MILLISECONDS, Runnable::run);
        this.listener = listener;
    }

    @Override
    public void beforeExecution(Context.BeforeExecution context, ExecutionAttributes attributes) {
        AtomicBoolean pending = new AtomicBoolean(true);
        attributes.putAttribute(PENDING, pending);
        String call = attributes.getAttribute(SdkExecutionAttribute.SERVICE_NAME) + " "
                + attributes.getAttribute(SdkExecutionAttribute.OPERATION_NAME)
                + context.request()
                        .getValueForField("Key", Object.class)
                        // In DynamoDB a key is a map, and holds users' values.
                        .filter(String.class::isInstance)
                        .map(key -> " of " + key)
                        .orElse("");
        later.execute(() -> {
            if (pending.get()) {
                listener.accept("Still waiting for " + call + ".");
            }
        });
    }

    @Override
    public void afterExecution(Context.AfterExecution context, ExecutionAttributes attributes) {
        end(attributes);
    }

    @Override
    public void onExecutionFailure(Context.FailedExecution context, ExecutionAttributes attributes) {
        end(attributes);
    }

    private static void end(ExecutionAttributes attributes) {
        attributes.getOptionalAttribute(PENDING).ifPresent(pending -> pending.set(false));
    }
}
