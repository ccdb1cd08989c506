package io.gluesmith.core.read.csv;

import io.gluesmith.core.model.lake.FileTally;

/** Files that have one profile. */
public record CsvFileGroup(CsvFileProfile profile, FileTally files) {

    String first() {
        return files.examples().get(0);
    }
}
