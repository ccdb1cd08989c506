package io.gluesmith.core.model.lake;

import io.gluesmith.core.model.partition.DateFolder;
import java.time.LocalDateTime;
import java.util.Optional;

/** The naming conventions of the program that writes a lake. */
public interface FileNamingConvention {
    /** For folders whose names say nothing, such as those that Athena fills. */
    FileNamingConvention UNKNOWN = fileName -> new FileRole.Other();

    FileRole roleOf(String fileName);

    /** Whether a folder holds the writer's own bookkeeping, and so is neither a schema nor a table. */
    default boolean isInternal(String folderName) {
        return false;
    }

    /** How the name of a change file of this time starts, so that a listing can begin there. */
    default String changeNameAt(LocalDateTime time) {
        return "";
    }

    /** The folder that a path within a table starts with, if that is named for when its files were written. */
    default Optional<DateFolder> dateFolderOf(String path) {
        return Optional.empty();
    }

    /** Whether engines pass over the object at this path within a table. */
    default boolean hides(String path) {
        return LakeFile.hidden(path);
    }
}
