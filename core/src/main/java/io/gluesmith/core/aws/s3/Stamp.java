package io.gluesmith.core.aws.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.gluesmith.core.model.lake.FileVersion;
import io.gluesmith.core.model.lake.Lineage;
import io.gluesmith.core.model.text.Digest;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A {@link Lineage} in an object's user metadata. The names are stored, so they are fixed. */
final class Stamp {
    private static final String KEY = "gluesmith-source-key";
    private static final String ETAG = "gluesmith-source-etag";
    private static final String SIZE = "gluesmith-source-size";
    private static final String MODIFIED = "gluesmith-source-modified";
    /** Only on a file that has moved more than once. After a first move, the parent is the origin. */
    private static final String PARENT_ETAG = "gluesmith-parent-etag";

    /** Random, so that a copy can be told from any other that has had its key and ETag. */
    private static final String COPY_ID = "gluesmith-copy-id";

    /** The {@link #identity} of the object that it was copied from. */
    private static final String PARENT_ID = "gluesmith-parent-id";

    private Stamp() {}

    /** The source's own metadata, with the stamp that a copy of it gets. */
    static Map<String, String> forCopyOf(ObjectHead source, String copyId) {
        FileVersion origin = source.lineage().origin();
        Map<String, String> metadata = new TreeMap<>(source.metadata());
        metadata.put(COPY_ID, copyId);
        metadata.put(PARENT_ID, identity(source));
        // Headers hold ASCII only.
        metadata.put(
                KEY, URLEncoder.encode(origin.key(), UTF_8).replace("%2F", "/").replace("+", "%20"));
        metadata.put(ETAG, origin.eTag());
        metadata.put(SIZE, Long.toString(origin.size()));
        metadata.put(MODIFIED, origin.modified().toString());
        metadata.compute(
                PARENT_ETAG,
                (name, before) ->
                        source.file().equals(origin) ? null : source.file().eTag());
        return metadata;
    }

    static Lineage read(FileVersion file, Map<String, String> metadata, boolean archived) {
        Optional<FileVersion> origin = origin(metadata).filter(first -> first.size() == file.size());
        return new Lineage(file, origin.orElse(file), archived);
    }

    static boolean isIn(Map<String, String> metadata) {
        return metadata.containsKey(KEY);
    }

    /** Empty for a file as its writer left it, and for a copy that release 0.2.0 or an earlier one made. */
    static String copyId(ObjectHead object) {
        return object.metadata().getOrDefault(COPY_ID, "");
    }

    /** Differs between any two objects, even those that had one key and one ETag within the same second. */
    static String identity(ObjectHead object) {
        FileVersion file = object.file();
        return Digest.of(file.key(), file.eTag(), file.modified().toString(), copyId(object));
    }

    static boolean isChild(ObjectHead copy, ObjectHead source) {
        return identity(source).equals(copy.metadata().get(PARENT_ID));
    }

    /** A stamp that is incomplete or garbled proves nothing, and counts as none. */
    private static Optional<FileVersion> origin(Map<String, String> metadata) {
        if (!metadata.keySet().containsAll(List.of(KEY, ETAG, SIZE, MODIFIED))) {
            return Optional.empty();
        }
        try {
            return Optional.of(new FileVersion(
                    URLDecoder.decode(requireNonNull(metadata.get(KEY)), UTF_8),
                    requireNonNull(metadata.get(ETAG)),
                    Long.parseLong(metadata.get(SIZE)),
                    Instant.parse(metadata.get(MODIFIED))));
        } catch (IllegalArgumentException | DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
