package io.gluesmith.core.read.csv;

import io.gluesmith.core.model.lake.FileTally;

/** Files that have one outline. */
public record CsvFiles(CsvOutline outline, FileTally files) {

    String first() {
        return files.examples().get(0);
    }
}
