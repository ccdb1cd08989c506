package io.gluesmith.registrar.catalog;

import io.gluesmith.core.model.lake.S3Folder;
import java.util.List;

/** A partition as it should be registered. */
public record DesiredPartition(List<String> values, S3Folder location) {}
