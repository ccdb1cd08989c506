package io.gluesmith.core.command.status;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.gluesmith.core.model.finding.Finding;
import io.gluesmith.core.model.finding.Findings;
import io.gluesmith.core.model.lake.S3Folder;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;

/**
 * One table as it is now. Its JSON form is public.
 *
 * @param lagSeconds how long its newest change file's oldest change took from its commit to the lake, where that is known
 * @param findings the most pressing first
 * @param filesPerDay for the last days that have any, as far as they were listed
 */
public record TableStatus(
        String name,
        String location,
        TableState state,
        Optional<Instant> lastFile,
        Optional<Long> lagSeconds,
        List<Finding> findings,
        NavigableMap<LocalDate, Long> filesPerDay) {

    /** Its state is that of its most pressing finding. */
    static TableStatus of(
            String name,
            S3Folder location,
            Optional<Instant> lastFile,
            Optional<Duration> lag,
            List<Finding> found,
            NavigableMap<LocalDate, Long> filesPerDay) {
        List<Finding> findings = Findings.of(found).all().stream()
                .sorted(comparing(TableState::of))
                .toList();
        TableState state = findings.isEmpty() ? TableState.OK : TableState.of(findings.get(0));
        return new TableStatus(
                name, location.uri(), state, lastFile, lag.map(Duration::toSeconds), findings, filesPerDay);
    }

    /** The findings that give it its state, as sentences. Absent for a table that is ok. */
    @JsonProperty
    public Optional<String> reason() {
        return state == TableState.OK
                ? Optional.empty()
                : Optional.of(findings.stream()
                        .filter(finding -> TableState.of(finding) == state)
                        .map(Finding::text)
                        .collect(joining(" ")));
    }
}
