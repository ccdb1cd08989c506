package io.gluesmith.core.aws.s3;

import io.gluesmith.core.model.text.Words;

/** An object was not fetched, since reading it could take all the memory that the other tables need. */
public final class ObjectTooLargeException extends RuntimeException {
    ObjectTooLargeException(String uri, long size, long limit) {
        super(
                "Cannot read %s because it has %s, and the limit is %s, an eighth of Java's heap. Raise the heap with -Xmx."
                        .formatted(uri, Words.bytes(size), Words.bytes(limit)));
    }
}
