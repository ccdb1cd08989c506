package io.gluesmith.core.model.lake;

import java.util.Optional;

/** Where a target keeps its state. The lake and the database tell its records from those of others that share the folder. */
public record StateLocation(S3Folder folder, Optional<String> kmsKey, S3Folder lake, String database) {}
