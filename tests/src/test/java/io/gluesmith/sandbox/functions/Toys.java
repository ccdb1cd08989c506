package io.gluesmith.sandbox.functions;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import io.gluesmith.core.model.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import software.amazon.awssdk.services.s3.S3Client;

/** Handlers that show what the host gives them. They are loaded beside the Lambda jar, apart from the tests. */
public final class Toys {
    private Toys() {}

    /** Answers with its event, after logging it. */
    public static final class Echo implements RequestStreamHandler {
        @Override
        public void handleRequest(InputStream in, OutputStream out, Context context) throws IOException {
            String event = new String(in.readAllBytes(), UTF_8);
            context.getLogger().log(event);
            out.write(event.getBytes(UTF_8));
        }
    }

    /** Answers with the text of the variable ANSWER, and throws without one. */
    public static final class Canned implements RequestStreamHandler {
        @Override
        public void handleRequest(InputStream in, OutputStream out, Context context) throws IOException {
            if (System.getenv("ANSWER") == null) {
                throw new IOException("no answer");
            }
            out.write(System.getenv("ANSWER").getBytes(UTF_8));
        }
    }

    public static final class Introspect implements RequestStreamHandler {
        private int calls;

        @Override
        public void handleRequest(InputStream in, OutputStream out, Context context) throws IOException {
            Map<String, String> inAnotherThread = CompletableFuture.supplyAsync(
                            () -> Map.copyOf(System.getenv()), task -> new Thread(task).start())
                    .join();
            calls++;
            out.write(Json.write(Map.of(
                            "calls",
                            calls,
                            "environment",
                            inAnotherThread,
                            "remaining",
                            context.getRemainingTimeInMillis(),
                            "seesDuckDb",
                            getClass().getResource("/org/duckdb/DuckDBDriver.class") != null))
                    .getBytes(UTF_8));
        }
    }

    /** Returns only once two invocations are under way, each with its instance's identity. */
    public static final class Rendezvous implements RequestStreamHandler {
        private static final Phaser PAIR = new Phaser(2);

        @Override
        public void handleRequest(InputStream in, OutputStream out, Context context) throws IOException {
            PAIR.arriveAndAwaitAdvance();
            out.write(String.valueOf(System.identityHashCode(this)).getBytes(UTF_8));
        }
    }

    public static final class Hang implements RequestStreamHandler {
        @Override
        public void handleRequest(InputStream in, OutputStream out, Context context) {
            try {
                Thread.currentThread().join();
            } catch (InterruptedException timedOut) {
                Thread.currentThread().interrupt();
            }
        }
    }

    public static final class ListBuckets implements RequestStreamHandler {
        private final S3Client s3 = S3Client.create();

        @Override
        public void handleRequest(InputStream in, OutputStream out, Context context) {
            s3.listBuckets();
        }
    }
}
