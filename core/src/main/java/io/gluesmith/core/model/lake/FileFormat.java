package io.gluesmith.core.model.lake;

import java.util.regex.Pattern;

/** What a file's name says that it holds. */
public enum FileFormat {
    PARQUET,
    CSV,
    OTHER;

    private static final Pattern CSV_NAME = Pattern.compile("(?is).*\\.[ct]sv(\\.gz)?");
    private static final Pattern PARQUET_NAME = Pattern.compile("(?is).*\\.parquet(\\.\\w+)?|[^.]*");

    /** A name without an extension is taken for Parquet, which is how Athena and Hive write it. */
    public static FileFormat of(String name) {
        if (CSV_NAME.matcher(name).matches()) {
            return CSV;
        }
        return PARQUET_NAME.matcher(name).matches() ? PARQUET : OTHER;
    }
}
