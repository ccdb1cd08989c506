package io.gluesmith.core.read.parquet;

import io.gluesmith.core.model.text.Words;

/** The file is not sound Parquet. The message completes "Cannot read FILE because". */
final class BadFooterException extends RuntimeException {
    BadFooterException(String reason) {
        super(reason);
    }

    static BadFooterException damaged(String detail) {
        return new BadFooterException("its footer is damaged (" + Words.cut(detail, 200) + ")");
    }

    static BadFooterException encrypted() {
        return new BadFooterException("it uses Parquet's own encryption, which Athena cannot read");
    }
}
