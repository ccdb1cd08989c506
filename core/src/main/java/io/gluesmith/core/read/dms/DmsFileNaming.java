package io.gluesmith.core.read.dms;

import io.gluesmith.core.model.lake.FileNamingConvention;
import io.gluesmith.core.model.lake.FileRole;
import io.gluesmith.core.model.partition.DateFolder;
import io.gluesmith.core.model.partition.DateLayout;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How DMS names what it writes. A name still counts with the suffix that a move adds to keep it distinct. */
public enum DmsFileNaming implements FileNamingConvention {
    DMS;

    private static final Pattern LOAD =
            Pattern.compile("((?:.+_)?LOAD[0-9A-Fa-f]{8})(?:-[0-9a-f]{12})*(?:\\..*)?", Pattern.DOTALL);
    private static final Pattern CHANGE = Pattern.compile("((?:19|20)[0-9]{6}-[0-9]{6})[0-9]*(?:[-.].*)?");
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss", Locale.ROOT).withResolverStyle(ResolverStyle.STRICT);

    @Override
    public FileRole roleOf(String fileName) {
        Matcher load = LOAD.matcher(fileName);
        if (load.matches()) {
            return new FileRole.Load(load.group(1));
        }
        Matcher change = CHANGE.matcher(fileName);
        try {
            return change.matches()
                    ? new FileRole.Change(LocalDateTime.parse(change.group(1), TIME))
                    : new FileRole.Other();
        } catch (DateTimeParseException e) {
            return new FileRole.Other();
        }
    }

    /** Its control tables, and where its validation keeps the rows that differ. */
    @Override
    public boolean isInternal(String folderName) {
        return folderName.toLowerCase(Locale.ROOT).startsWith("awsdms_") || folderName.equals("s3_validation_failures");
    }

    @Override
    public String changeNameAt(LocalDateTime time) {
        return TIME.format(time);
    }

    @Override
    public Optional<DateFolder> dateFolderOf(String path) {
        return DateLayout.detect(path);
    }
}
