package io.gluesmith.cli;

import io.gluesmith.core.config.Target;
import io.gluesmith.core.config.ValueParsers;
import io.gluesmith.core.model.table.LogColumns;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The options that say what a change log's columns mean. */
final class KeyOptions {

    @Option(
            names = "--primary-key",
            paramLabel = "COLUMN",
            split = ",",
            description = "The key of every table that has these columns. It gets the views _current and _history.")
    List<String> primaryKey = new ArrayList<>();

    @Option(names = "--timestamp-column", paramLabel = "COLUMN", description = "The endpoint's TimestampColumnName.")
    Optional<String> timestampColumn = Optional.empty();

    @Option(
            names = "--sequence-column",
            paramLabel = "COLUMN",
            description = "A column that a rule fills from AR_H_CHANGE_SEQ.")
    Optional<String> sequenceColumn = Optional.empty();

    @Option(
            names = "--source-columns",
            paramLabel = "FILE",
            description = "An export of the source's catalog, on disk or in S3, for each table's key.")
    Optional<String> sourceColumns = Optional.empty();

    Target applyTo(Target target) {
        return target.with(
                new LogColumns(
                        primaryKey.stream()
                                .map(name -> column("--primary-key", name))
                                .distinct()
                                .toList(),
                        timestampColumn.map(name -> column("--timestamp-column", name)),
                        sequenceColumn.map(name -> column("--sequence-column", name))),
                sourceColumns);
    }

    private static String column(String option, String name) {
        return ValueParsers.typed(option, name.strip(), ValueParsers::column);
    }
}
