package io.gluesmith.core.model.lake;

/** A file is not what its name or its table says it is. */
public final class UnreadableFileException extends TableFailedException {

    private final FileFault fault;

    /** For a damaged file. The cause is a clause about "it". */
    public UnreadableFileException(S3Folder table, LakeFile file, String cause) {
        this(table, file, FileFault.damaged(cause));
    }

    public UnreadableFileException(S3Folder table, LakeFile file, FileFault fault) {
        super(fault.problem(table, FileTally.of(file)) + " " + fault.cure());
        this.fault = fault;
    }

    public FileFault fault() {
        return fault;
    }
}
