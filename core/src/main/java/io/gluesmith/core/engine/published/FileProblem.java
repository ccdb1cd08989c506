package io.gluesmith.core.engine.published;

import io.gluesmith.core.model.finding.Cure;
import io.gluesmith.core.model.finding.Finding;
import io.gluesmith.core.model.finding.FindingKind;
import io.gluesmith.core.model.lake.FileFault;
import io.gluesmith.core.model.lake.FileTally;
import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.partition.PatternLayout;
import java.util.Optional;

/** What is wrong with one file. Files with equal faults make one finding, so no part of it names the file. */
public record FileProblem(FindingKind kind, String problem, Cure cure) {
    public static final Cure SYNC = sync("Run gluesmith sync.");
    static final Cure FULL_SYNC = Cure.byRunning("Run gluesmith sync --scan full.", Cure.Action.FULL_SYNC);

    static final FileProblem CHANGED = new FileProblem(
            FindingKind.CHANGED_MEANWHILE,
            "These files changed during the audit, and were not read.",
            Cure.byRunning("Audit again.", Cure.Action.AUDIT));

    public FileProblem(FindingKind kind, String problem, String cureByHand) {
        this(kind, problem, Cure.byHand(cureByHand));
    }

    static Cure sync(String advice) {
        return Cure.byRunning(advice, Cure.Action.SYNC);
    }

    static FileProblem of(FileFault fault) {
        return new FileProblem(
                FindingKind.of(fault),
                "Each of these cannot be read" + fault.kind().manner() + ", because " + fault.cause() + ".",
                fault.cure());
    }

    /** Empty unless the file is in none of the pattern's folders. */
    static Optional<FileProblem> outside(PatternLayout pattern, LakeFile file) {
        return pattern.covers(file.path())
                ? Optional.empty()
                : Optional.of(new FileProblem(
                        FindingKind.OUTSIDE_LAYOUT,
                        "These files are in no folder of the pattern " + pattern.text() + ".",
                        "Move any that belong to the table into its folders."));
    }

    public Finding about(S3Folder folder, FileTally files) {
        return kind.conflict(problem).about(files).with(cure).in(folder);
    }
}
