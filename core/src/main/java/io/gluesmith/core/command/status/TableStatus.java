package io.gluesmith.core.command.status;

import java.time.Instant;
import java.time.LocalDate;
import java.util.NavigableMap;
import java.util.Optional;

/**
 * One table as it is now. Its JSON form is public.
 *
 * @param reason absent for a table that is ok; it ends in the cure
 * @param filesPerDay for the last days that have any, as far as they were listed
 */
public record TableStatus(
        String name,
        String location,
        TableState state,
        Optional<Instant> lastFile,
        Optional<String> reason,
        NavigableMap<LocalDate, Long> filesPerDay) {}
