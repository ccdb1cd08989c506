package io.gluesmith.core.read.parquet;

import java.util.Map;

/** What a footer says of a file's rows. The columns are those at the top level, by lower-case name. */
public record FileStatistics(long rows, Map<String, ColumnStatistics> columns) {
    public ColumnStatistics column(String name) {
        return columns.getOrDefault(name, ColumnStatistics.UNKNOWN);
    }
}
