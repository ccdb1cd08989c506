package io.gluesmith.core.command.audit;

import io.gluesmith.core.model.lake.FileFault;
import io.gluesmith.core.model.lake.FileTally;
import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.partition.PatternLayout;
import java.util.Optional;

/** What is wrong with one file. Files with equal faults make one finding, so no part of it names the file. */
record FileProblem(Finding.Kind kind, String problem, String cure) {
    static final String SYNC = "Run gluesmith sync.";

    static final FileProblem CHANGED = new FileProblem(
            Finding.Kind.CHANGED_MEANWHILE, "These files changed during the audit, and were not read.", "Audit again.");

    static FileProblem of(FileFault fault) {
        Finding.Kind kind = switch (fault.kind()) {
            case DAMAGED, FOREIGN -> Finding.Kind.UNREADABLE_FILE;
            case MISREAD -> Finding.Kind.MISREAD_CSV;
            case MISFIT -> Finding.Kind.UNREADABLE_TYPE;
            case REPEATED -> Finding.Kind.REPEATED_CHANGE;
        };
        return new FileProblem(
                kind,
                "Each of these cannot be read" + fault.kind().manner() + ", because " + fault.cause() + ".",
                fault.cure());
    }

    /** Empty unless the file is in none of the pattern's folders. */
    static Optional<FileProblem> outside(PatternLayout pattern, LakeFile file) {
        return pattern.covers(file.path())
                ? Optional.empty()
                : Optional.of(new FileProblem(
                        Finding.Kind.OUTSIDE_LAYOUT,
                        "These files are in no folder of the pattern " + pattern.text() + ".",
                        "Move any that belong to the table into its folders."));
    }

    Finding about(S3Folder folder, FileTally files) {
        return new Finding(
                kind,
                problem,
                files.count(),
                files.bytes(),
                files.examples().stream().map(folder::key).toList(),
                cure);
    }
}
