package io.gluesmith.core.command.mirror;

import io.gluesmith.core.model.lake.TableFailedException;

/** A mirror is left as it is until a person has decided. */
final class MirrorConflictException extends TableFailedException {
    MirrorConflictException(String reason) {
        super(reason);
    }
}
