package io.gluesmith.core.model.lake;

/** A file was moved or rewritten after it was listed, so its table needs another look. */
public final class FileChangedException extends RuntimeException {
    public FileChangedException(String key) {
        super(key + " changed after it was listed.");
    }
}
