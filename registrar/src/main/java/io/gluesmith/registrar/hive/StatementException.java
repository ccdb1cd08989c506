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

    /** The statement itself is wrong. Other errors come from running it, and may be the metastore's or S3's. */
    boolean isOfStatement() {
        return code != 1;
    }

    AddPartitionResult.Problem problem() {
        return new AddPartitionResult.Problem(
                "Hive refused it ("
                        + Words.cut(
                                String.valueOf(getMessage()).lines().findFirst().orElse(""), 500) + ").",
                !isOfStatement());
    }
}
