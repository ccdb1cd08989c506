package io.gluesmith.core.read.dms;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Optional;

/** The column that the endpoint's TimestampColumnName adds: text in UTC, the commit time of a change and the transfer time of a LOAD row. */
public final class TimestampColumn {

    private static final DateTimeFormatter FORMAT = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private TimestampColumn() {}

    public static String format(Instant time) {
        return FORMAT.format(time);
    }

    public static Optional<Instant> parse(String value) {
        try {
            return Optional.of(LocalDateTime.parse(value.replace(' ', 'T').replaceFirst("Z$", ""))
                    .toInstant(ZoneOffset.UTC));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
