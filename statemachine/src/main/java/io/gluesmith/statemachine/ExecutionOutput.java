package io.gluesmith.statemachine;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.gluesmith.core.model.report.Outcome;
import io.gluesmith.core.model.report.Report;
import io.gluesmith.core.model.report.TableReport;
import io.gluesmith.core.model.text.Json;
import io.gluesmith.core.model.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * An execution's output: as much of the report as fits well within a state's payload.
 *
 * @param tables the most pressing first
 * @param warnings the first few
 * @param report the S3 address of the whole report
 */
public record ExecutionOutput(
        Outcome outcome,
        String summary,
        Optional<String> run,
        Optional<String> error,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> warnings,
        List<TableReport> tables,
        int omittedTables,
        String report) {
    private static final int TABLE_BYTES = 20_000;
    private static final int ERROR_CHARACTERS = 2_500;
    private static final int LISTED_WARNINGS = 3;
    private static final int WARNING_CHARACTERS = 500;

    public static ExecutionOutput of(Report report, String address) {
        List<TableReport> tables = new ArrayList<>();
        int bytes = 0;
        for (TableReport table :
                report.tables().stream().sorted(comparing(TableReport::status)).toList()) {
            bytes += Json.bytes(table).length;
            if (bytes > TABLE_BYTES) {
                break;
            }
            tables.add(table);
        }
        return new ExecutionOutput(
                report.outcome(),
                report.headline(),
                report.run(),
                report.error().map(error -> Words.cut(error, ERROR_CHARACTERS)),
                report.warnings().stream()
                        .limit(LISTED_WARNINGS)
                        .map(warning -> Words.cut(warning, WARNING_CHARACTERS))
                        .toList(),
                tables,
                report.tables().size() - tables.size(),
                address);
    }
}
