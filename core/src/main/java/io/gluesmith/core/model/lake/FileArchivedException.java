package io.gluesmith.core.model.lake;

/** A read showed a file to be in an archive tier, which a listing does not show for Intelligent-Tiering. */
public final class FileArchivedException extends RuntimeException {
    public FileArchivedException(String key) {
        super(key + " is archived.");
    }
}
