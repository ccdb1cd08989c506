package io.gluesmith.core.state.folder;

import io.gluesmith.core.aws.client.AwsClients;
import io.gluesmith.core.aws.client.AwsException;
import io.gluesmith.core.aws.client.Scheduler;
import io.gluesmith.core.aws.s3.JsonBucket;
import io.gluesmith.core.aws.s3.Listings;
import io.gluesmith.core.model.lake.FileNamingConvention;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.lake.StateLocation;
import io.gluesmith.core.model.text.Json;
import java.io.UncheckedIOException;
import java.util.Optional;

/** One schema's share of a target's state folder. Everything in it is JSON with a {@code version}. */
public final class StateFolder {
    private final StateLocation location;
    private final String schema;
    private final JsonBucket bucket;
    private final Listings listings;
    private final Scheduler scheduler;

    private record Versioned(Optional<Integer> version) {}

    public StateFolder(AwsClients aws, StateLocation location, String schema) {
        this.location = location;
        this.schema = schema;
        this.bucket = new JsonBucket(aws.s3(), location.folder().bucket(), location.kmsKey());
        this.listings = new Listings(aws.s3(), FileNamingConvention.UNKNOWN);
        this.scheduler = aws.scheduler();
    }

    public Scheduler scheduler() {
        return scheduler;
    }

    public StateLocation location() {
        return location;
    }

    /** It has a folder for each schema. */
    public static S3Folder runsOf(StateLocation location) {
        return location.folder().child("runs");
    }

    public S3Folder runs() {
        return runsOf(location).child(schema);
    }

    /** It has an object for each table. */
    public S3Folder tables() {
        return location.folder().child("tables").child(schema);
    }

    /** The key of its open conflicts and failures. */
    public String problems() {
        return location.folder().child("problems").key(schema + ".json");
    }

    public S3Folder locks() {
        return location.folder().child("locks").child(schema);
    }

    public JsonBucket bucket() {
        return bucket;
    }

    public Listings listings() {
        return listings;
    }

    /**
     * Reads an object, if it is there.
     *
     * @throws UnreadableStateException when it is damaged, or of a later version
     */
    public <T> Optional<T> read(String key, int knownVersion, Class<T> type) {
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
        String cause = location.folder().uri() + " cannot be written. " + error.reason();
        return error.isTransient()
                ? cause
                : cause
                        + " Grant s3:GetObject, s3:PutObject, s3:DeleteObject and s3:ListBucket on that folder, or name another as state.";
    }
}
