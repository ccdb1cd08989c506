package io.gluesmith.lambdas.work;

import io.gluesmith.core.aws.s3.JsonBucket;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.report.RefusedException;
import io.gluesmith.core.model.text.Digest;
import io.gluesmith.core.state.folder.ConditionalStore;
import io.gluesmith.lambdas.runtime.TransientFailure;
import java.util.Optional;
import software.amazon.awssdk.services.sfn.SfnClient;

/**
 * Says which execution is working on a schema. It only saves wasted work: every step is safe without it, which is why
 * a redriven execution does not take it again.
 */
public final class SchemaLease {
    private static final int VERSION = 1;
    private static final int ATTEMPTS = 3;

    private final ConditionalStore<Holder> store;
    private final S3Folder schema;
    private final Execution execution;

    private record Holder(Execution execution, Optional<String> ticket) {}

    public SchemaLease(JsonBucket bucket, S3Folder schema, Execution execution) {
        this.store = ConditionalStore.of(bucket, "leases/" + Digest.of(schema.uri()) + ".json", VERSION, Holder.class);
        this.schema = schema;
        this.execution = execution;
    }

    /**
     * Takes the lease if it is free, ours already, or held by an execution that is no longer running.
     *
     * @throws RefusedException naming the holder
     */
    public void take(Optional<String> ticket, SfnClient stepFunctions) {
        Optional<ConditionalStore.Update<Holder>> taken = store.update(ATTEMPTS, held -> {
            if (held.isPresent()) {
                Holder holder = held.get();
                if (holder.execution().equals(execution)) {
                    return Optional.empty();
                }
                if (holder.execution().isRunning(stepFunctions)) {
                    String who = holder.ticket()
                            .map(key -> "Ticket " + key)
                            .orElse("Execution " + holder.execution().name());
                    throw RefusedException.busy(
                            who + " is already syncing " + schema.uri() + ". Try again when it has finished.");
                }
            }
            return Optional.of(new Holder(execution, ticket));
        });
        if (taken.isEmpty()) {
            throw new TransientFailure("The lease on " + schema.uri() + " keeps changing hands.");
        }
    }

    /** Leaves another execution's lease alone. */
    public void release() {
        store.read()
                .filter(held -> held.value().execution().equals(execution))
                .ifPresent(held -> store.bucket().deleteIf(store.key(), held.eTag()));
    }
}
