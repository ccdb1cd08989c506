package io.gluesmith.cli;

import io.gluesmith.core.config.Target;
import io.gluesmith.core.config.ValueParsers;
import io.gluesmith.core.model.partition.PatternLayout;
import io.gluesmith.core.model.report.RefusedException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Option;

/** The options that say by which patterns a lake was written. */
final class PatternOptions {
    @Option(
            names = "--olake-catalog",
            paramLabel = "FILE",
            description = "OLake's catalog.json or streams.json, on disk or in S3, for each table's pattern.")
    Optional<String> catalog = Optional.empty();

    @Option(
            names = "--pattern",
            paramLabel = "PATTERN",
            description = "The pattern of the tables named by --table, such as /{country,,}/{created_at,,YYYY}.")
    Optional<String> pattern = Optional.empty();

    /** The folders are those that the other options name in each schema. */
    Target applyTo(Target target, Map<String, Set<String>> folders) {
        Optional<PatternLayout> layout = pattern.map(text -> ValueParsers.typed("--pattern", text, PatternLayout::of));
        if (layout.isPresent() && folders.values().stream().anyMatch(Set::isEmpty)) {
            throw RefusedException.invalid("Give --table with --pattern, to name the tables that have it.");
        }
        Map<String, PatternLayout> patterns = new HashMap<>();
        layout.ifPresent(given -> folders.forEach(
                (schema, tables) -> tables.forEach(table -> patterns.put(schema + "/" + table, given))));
        return target.with(catalog, patterns);
    }
}
