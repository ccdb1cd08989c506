package io.gluesmith.core.state.folder;

import static java.util.Objects.requireNonNull;

import io.gluesmith.core.aws.s3.ObjectTooLargeException;

/** An object in the state folder cannot be used. It is left as it is. */
public final class UnreadableStateException extends RuntimeException {
    private UnreadableStateException(String message) {
        super(message);
    }

    static UnreadableStateException damaged(String uri) {
        return new UnreadableStateException("Cannot read " + uri
                + " because it is damaged. Restore an earlier version of it, or delete it and lose what it recorded.");
    }

    static UnreadableStateException later(String uri, int version, int known) {
        return new UnreadableStateException(
                "Cannot read %s because a later Gluesmith wrote it: it has version %d, and this one knows %d. Upgrade Gluesmith."
                        .formatted(uri, version, known));
    }

    static UnreadableStateException tooLarge(ObjectTooLargeException cause) {
        return new UnreadableStateException(cause.getMessage() + " Or delete it, and lose what it recorded.");
    }

    public String reason() {
        return requireNonNull(getMessage());
    }
}
