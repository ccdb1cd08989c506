package io.gluesmith.core.state.folder;

import io.gluesmith.core.aws.s3.JsonBucket;
import io.gluesmith.core.aws.s3.JsonBucket.Versioned;
import io.gluesmith.core.aws.s3.ObjectTooLargeException;
import io.gluesmith.core.model.text.Json;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.function.Function;

/** One JSON object that several runs may change at once. It is written only over the version that was read. */
public record ConditionalStore<T>(JsonBucket bucket, String key, Function<byte[], T> parser) {
    private record Format(Optional<Integer> version) {}

    /** What an update found, and what it wrote over that, if anything. */
    public record Update<T>(Optional<T> found, Optional<T> written) {}

    /** Reading it throws {@link UnreadableStateException} when it is damaged, or of a later version. */
    public static <T> ConditionalStore<T> of(JsonBucket bucket, String key, int knownVersion, Class<T> type) {
        return new ConditionalStore<>(bucket, key, json -> {
            try {
                int version = Json.readWhole(json, Format.class).version().orElse(0);
                if (version > knownVersion) {
                    throw UnreadableStateException.later(bucket.uri(key), version, knownVersion);
                }
                return Json.readWhole(json, type);
            } catch (UncheckedIOException e) {
                throw UnreadableStateException.damaged(bucket.uri(key));
            }
        });
    }

    public Optional<Versioned<T>> read() {
        try {
            return bucket.read(key, parser);
        } catch (ObjectTooLargeException e) {
            throw UnreadableStateException.tooLarge(e);
        }
    }

    public Optional<T> value() {
        return read().map(Versioned::value);
    }

    /** False when the object is no longer as it was read. */
    public boolean replace(Optional<Versioned<T>> read, T value) {
        return bucket.writeIf(key, value, read.map(Versioned::eTag)).isPresent();
    }

    /**
     * Reads, changes, and writes if nobody else has written meanwhile, or else begins again. After a lost reply, the
     * change is given its own result. A change that returns nothing leaves the object alone.
     *
     * @return empty when others were quicker at every attempt
     */
    public Optional<Update<T>> update(int attempts, Function<Optional<T>, Optional<T>> change) {
        for (int attempt = 0; attempt < attempts; attempt++) {
            Optional<Versioned<T>> read = read();
            Optional<T> found = read.map(Versioned::value);
            Optional<T> changed = change.apply(found);
            if (changed.isEmpty() || replace(read, changed.get())) {
                return Optional.of(new Update<>(found, changed));
            }
        }
        return Optional.empty();
    }
}
