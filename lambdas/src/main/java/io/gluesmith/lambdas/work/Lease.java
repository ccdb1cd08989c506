package io.gluesmith.lambdas.work;

import io.gluesmith.core.aws.s3.JsonBucket;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.report.RefusedException;
import io.gluesmith.core.model.text.Digest;
import io.gluesmith.lambdas.runtime.TransientFailure;
import java.util.Optional;
import software.amazon.awssdk.services.sfn.SfnClient;

/**
 * Says which execution is working on a schema. It only saves wasted work: every step is safe without it, which is why
 * a redriven execution does not take it again.
 */
public final class Lease {
    private static final int ATTEMPTS = 3;

    private final JsonBucket bucket;
    private final S3Folder schema;
    private final Execution execution;

    private record Holder(Execution execution, Optional<String> ticket) {}

    public Lease(JsonBucket bucket, S3Folder schema, Execution execution) {
        this.bucket = bucket;
        this.schema = schema;
        this.execution = execution;
    }

    /**
     * Takes the lease if it is free, ours already, or held by an execution that is no longer running.
     *
     * @throws RefusedException naming the holder
     */
    public void take(Optional<String> ticket, SfnClient stepFunctions) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            Optional<JsonBucket.Versioned<Holder>> held = bucket.read(key(), Holder.class);
            Optional<Holder> holder = held.map(JsonBucket.Versioned::value);
            if (holder.filter(found -> found.execution().equals(execution)).isPresent()) {
                return;
            }
            if (holder.filter(found -> found.execution().isRunning(stepFunctions))
                    .isPresent()) {
                String who = holder.get()
                        .ticket()
                        .map(key -> "Ticket " + key)
                        .orElse("Execution " + holder.get().execution().name());
                throw RefusedException.busy(
                        who + " is already syncing " + schema.uri() + ". Try again when it has finished.");
            }
            if (bucket.writeIf(key(), new Holder(execution, ticket), held.map(JsonBucket.Versioned::eTag))
                    .isPresent()) {
                return;
            }
        }
        throw new TransientFailure("The lease on " + schema.uri() + " keeps changing hands.");
    }

    /** Leaves another execution's lease alone. */
    public void release() {
        bucket.read(key(), Holder.class)
                .filter(held -> held.value().execution().equals(execution))
                .ifPresent(held -> bucket.deleteIf(key(), held.eTag()));
    }

    private String key() {
        return "leases/" + Digest.of(schema.uri()) + ".json";
    }
}
