package io.gluesmith.registrar.hive;

import io.gluesmith.core.model.text.Words;
import io.gluesmith.registrar.catalog.AddPartitionResult;

/** Hive has answered a statement with an error. Its SQL state says little, since 08S01 covers most causes. */
public final class StatementException extends RuntimeException {
    private final int code;

    StatementException(int code, String message) {
        super(message);
        this.code = code;
    }

    /** There is no such table, or no such database. */
    boolean isOfMissingTable() {
        return code == 10_001 || code == 10_072;
    }

    boolean isOfMissingPartition() {
        return code == 10_006;
    }

    boolean isOfExistingPartition() {
        return String.valueOf(getMessage()).contains("AlreadyExistsException");
    }

    /**
     * Hive keeps these codes for what trying again will not mend. Any other may be an outage: it gives 1 or 40000 when the
     * metastore or the file system is down.
     */
    boolean isRefusal() {
        return code >= 10_000 && code < 30_000;
    }

    AddPartitionResult.Problem problem() {
        String said = Words.cut(String.valueOf(getMessage()).lines().findFirst().orElse(""), 500);
        return new AddPartitionResult.Problem(
                (isRefusal() ? "Hive refused it (" : "Hive could not run it (") + said + ").", !isRefusal());
    }
}
