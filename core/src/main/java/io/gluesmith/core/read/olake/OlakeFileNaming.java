package io.gluesmith.core.read.olake;

import io.gluesmith.core.model.lake.FileNamingConvention;
import io.gluesmith.core.model.lake.FileRole;
import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.model.partition.PatternLayout;
import java.util.regex.Pattern;

/** How a table that is written by a pattern names its files. Its folders hold values, which say nothing of when a file came. */
public record OlakeFileNaming(PatternLayout layout) implements FileNamingConvention {
    private static final Pattern UNFINISHED = Pattern.compile("(^|/)(_temporary|\\.[\\w-]*staging[^/]*)/");

    @Override
    public FileRole roleOf(String fileName) {
        return new FileRole.Other();
    }

    /** Engines pass over such names only below a partition's folder, so a value may start with _ or a dot. */
    @Override
    public boolean hides(String path) {
        return LakeFile.hidden(path)
                && (UNFINISHED.matcher(path).find()
                        || layout.partitionOf(path)
                                .map(partition -> LakeFile.hidden(
                                        path.substring(partition.path().length())))
                                .orElse(true));
    }
}
