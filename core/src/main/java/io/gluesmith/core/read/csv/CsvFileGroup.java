package io.gluesmith.core.read.csv;

import io.gluesmith.core.model.lake.FileTally;

/** Files that have one outline. */
public record CsvFileGroup(CsvFileProfile outline, FileTally files) {

    String first() {
        return files.examples().get(0);
    }
}
