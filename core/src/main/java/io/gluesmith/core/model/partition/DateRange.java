package io.gluesmith.core.model.partition;

import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The range of a date projection, with NOW worked out. Both ends are included. */
public record DateRange(LocalDateTime start, LocalDateTime end, String endText) {
    private static final Pattern RELATIVE = Pattern.compile(
            "NOW\\s*(?:([+-])\\s*(\\d{1,6})\\s*(YEAR|MONTH|WEEK|DAY|HOUR|MINUTE|SECOND)S?)?", Pattern.CASE_INSENSITIVE);

    /** Reads {@code start,end}, with a function that reads a date in the projection's format. */
    public static Optional<DateRange> parse(
            String text, Function<String, Optional<LocalDateTime>> format, LocalDateTime now) {
        String[] ends = text.split(",", -1);
        if (ends.length != 2) {
            return Optional.empty();
        }
        return moment(ends[0].strip(), format, now)
                .flatMap(start ->
                        moment(ends[1].strip(), format, now).map(end -> new DateRange(start, end, ends[1].strip())));
    }

    private static Optional<LocalDateTime> moment(
            String text, Function<String, Optional<LocalDateTime>> format, LocalDateTime now) {
        Matcher relative = RELATIVE.matcher(text);
        if (!relative.matches()) {
            return format.apply(text);
        }
        if (relative.group(1) == null) {
            return Optional.of(now);
        }
        ChronoUnit unit = ChronoUnit.valueOf(relative.group(3).toUpperCase(Locale.ROOT) + "S");
        return Optional.of(now.plus(Long.parseLong(relative.group(1) + relative.group(2)), unit));
    }
}
