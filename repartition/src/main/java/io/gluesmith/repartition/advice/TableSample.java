package io.gluesmith.repartition.advice;

import io.gluesmith.core.model.schema.Column;
import io.gluesmith.core.model.schema.OpColumn;
import io.gluesmith.core.read.parquet.ColumnStatistics;
import io.gluesmith.core.read.parquet.FileStatistics;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What was read from a few of a table's files: its columns, and the footers of a load file and of recent changes. */
record TableSample(List<Column> columns, List<FileStatistics> loads, List<FileStatistics> changes) {
    private static final Pattern DMS_TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d\\.\\d{6}");

    /** Whether a column seems to change for a row. DMS's commit time does under any name, and comes first but for Op. */
    boolean changes(String name) {
        boolean first = columns.stream()
                .map(Column::name)
                .filter(other -> !OpColumn.isName(other))
                .limit(1)
                .anyMatch(name::equals);
        return ColumnNameHints.changes(name)
                || (first
                        && !ColumnNameHints.isCreation(name)
                        && column(name)
                                .texts()
                                .filter(bounds -> DMS_TIME.matcher(bounds.max()).matches())
                                .isPresent());
    }

    /** The most rows in one file. A sum would count a row once for each time that it changed. */
    long rows() {
        return files().mapToLong(FileStatistics::rows).max().orElse(0);
    }

    ColumnStatistics column(String name) {
        return files().map(file -> file.column(name)).reduce(ColumnStatistics.UNKNOWN, ColumnStatistics::plus);
    }

    /** The share of changed rows that are in files with no insert at all. A mixed file does not tell, so it is a floor. */
    double updateShare() {
        long all = changes.stream().mapToLong(FileStatistics::rows).sum();
        long withoutInserts = changes.stream()
                .filter(file -> file.column(OpColumn.NAME)
                        .texts()
                        .filter(op -> op.min().equals("U") || op.max().equals("D"))
                        .isPresent())
                .mapToLong(FileStatistics::rows)
                .sum();
        return all == 0 ? 0 : (double) withoutInserts / all;
    }

    Stream<FileStatistics> files() {
        return Stream.concat(loads.stream(), changes.stream());
    }
}
