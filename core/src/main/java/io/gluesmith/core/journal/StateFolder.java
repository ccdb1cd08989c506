package io.gluesmith.core.journal;

import io.gluesmith.core.aws.AwsClients;
import io.gluesmith.core.aws.AwsException;
import io.gluesmith.core.aws.Scheduler;
import io.gluesmith.core.config.Target;
import io.gluesmith.core.lake.S3Folder;
import io.gluesmith.core.lake.Writer;
import io.gluesmith.core.s3.JsonBucket;
import io.gluesmith.core.s3.Listings;
import io.gluesmith.core.text.Json;
import java.io.UncheckedIOException;
import java.util.Optional;

/** One schema's share of a target's state folder. Everything in it is JSON with a {@code version}. */
public final class StateFolder {
    private final Target target;
    private final String schema;
    private final JsonBucket bucket;
    private final Listings listings;
    private final Scheduler scheduler;

    private record Versioned(Optional<Integer> version) {}

    public StateFolder(AwsClients aws, Target target, String schema) {
        S3Folder state = target.state();
        this.target = target;
        this.schema = schema;
        this.bucket = new JsonBucket(aws.s3(), state.bucket(), target.stateKmsKey());
        this.listings = new Listings(aws.s3(), Writer.UNKNOWN);
        this.scheduler = aws.scheduler();
    }

    Scheduler scheduler() {
        return scheduler;
    }

    public Target target() {
        return target;
    }

    /** It has a folder for each schema. */
    public static S3Folder runsOf(Target target) {
        return target.state().child("runs");
    }

    S3Folder runs() {
        return runsOf(target).child(schema);
    }

    /** It has an object for each table. */
    public S3Folder tables() {
        return target.state().child("tables").child(schema);
    }

    /** The key of its open conflicts and failures. */
    public String problems() {
        return target.state().child("problems").key(schema + ".json");
    }

    S3Folder locks() {
        return target.state().child("locks").child(schema);
    }

    JsonBucket bucket() {
        return bucket;
    }

    Listings listings() {
        return listings;
    }

    /**
     * Reads an object, if it is there.
     *
     * @throws UnreadableStateException when it is damaged, or of a later version
     */
    <T> Optional<T> read(String key, int knownVersion, Class<T> type) {
        return readVersioned(key, knownVersion, type).map(JsonBucket.Versioned::value);
    }

    /** Like {@link #read}, with the ETag that a write over it needs. */
    public <T> Optional<JsonBucket.Versioned<T>> readVersioned(String key, int knownVersion, Class<T> type) {
        return read(bucket, key, knownVersion, type);
    }

    /** Like {@link #readVersioned}, for state that is kept elsewhere. */
    public static <T> Optional<JsonBucket.Versioned<T>> read(
            JsonBucket bucket, String key, int knownVersion, Class<T> type) {
        return bucket.bytes(key).map(object -> {
            try {
                int version = Json.readWhole(object.value(), Versioned.class)
                        .version()
                        .orElse(0);
                if (version > knownVersion) {
                    throw UnreadableStateException.later(bucket.uri(key), version, knownVersion);
                }
                return new JsonBucket.Versioned<>(
                        Json.readWhole(object.value(), type), object.eTag(), object.modified());
            } catch (UncheckedIOException e) {
                throw UnreadableStateException.damaged(bucket.uri(key));
            }
        });
    }

    public UnreadableStateException damaged(String key) {
        return UnreadableStateException.damaged(bucket.uri(key));
    }

    /** Writes only over the version with this ETag, or with none only where there is no object. Says whether it wrote. */
    public boolean writeIf(String key, Object value, Optional<String> eTag) {
        return bucket.writeIf(key, value, eTag).isPresent();
    }

    /** What to say when a write here has failed. */
    public String whyUnwritable(AwsException error) {
        String cause = target.state().uri() + " cannot be written. " + error.reason();
        return error.isTransient()
                ? cause
                : cause
                        + " Grant s3:GetObject, s3:PutObject, s3:DeleteObject and s3:ListBucket on that folder, or name another as state.";
    }
}
