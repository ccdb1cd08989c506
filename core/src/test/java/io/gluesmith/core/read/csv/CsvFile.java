package io.gluesmith.core.read.csv;

import static io.gluesmith.core.model.lake.Lakes.LOADED;
import static io.gluesmith.core.model.lake.Lakes.USERS;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.gluesmith.core.model.lake.FileTally;
import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.read.dms.DmsFileNaming;
import java.io.ByteArrayInputStream;
import java.io.InputStream;

/** A made-up CSV file, whose lines have a slash between them. */
record CsvFile(String path, String lines) implements CsvText.Source {
    LakeFile listed() {
        return LakeFile.of(DmsFileNaming.DMS, path, bytes().length, "etag", LOADED, false);
    }

    CsvText text() {
        return new CsvText(USERS, this);
    }

    CsvFileGroup read(CsvRules rules) {
        return new CsvFileGroup(
                CsvFileScanner.read(text(), listed(), rules, false).profile().orElseThrow(), FileTally.of(listed()));
    }

    @Override
    public InputStream open(LakeFile file, byte[] head) {
        return new ByteArrayInputStream(bytes());
    }

    @Override
    public byte[] head(LakeFile file, int length) {
        return bytes();
    }

    private byte[] bytes() {
        return (lines.replace('/', '\n') + "\n").getBytes(UTF_8);
    }
}
