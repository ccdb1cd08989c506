package io.gluesmith.repartition.sql;

import io.gluesmith.core.model.pattern.Granularity;
import io.gluesmith.core.model.schema.Column;
import io.gluesmith.core.model.text.Sql;
import io.gluesmith.repartition.pattern.KeyType;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Expressions that read a column as a time in UTC. A value that is no time gives null, never an error. */
final class TimeExpressions {
    private static final DateTimeFormatter LITERAL =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);

    private TimeExpressions() {}

    static String literal(Instant time) {
        return "TIMESTAMP " + Sql.literal(LITERAL.format(time));
    }

    static String of(Column column) {
        String name = Sql.identifier(column.name());
        return switch (KeyType.of(column.type())) {
            case TIMESTAMP -> name;
            case DATE -> "CAST(" + name + " AS timestamp)";
            case WHOLE_NUMBER -> fromEpoch("CAST(" + name + " AS double)");
            case TEXT -> fromText("trim(CAST(" + name + " AS varchar))");
            case OTHER, UNUSABLE -> throw new IllegalArgumentException(column + " holds no time");
        };
    }

    /** Whether the value shows that its column holds times. Any small number would pass for a moment in 1970. */
    static String convinces(Column column, String time) {
        return KeyType.of(column.type()) == KeyType.WHOLE_NUMBER
                ? "abs(to_unixtime(" + time + ")) >= " + KeyType.LEAST_LIKELY_EPOCH
                : time + " IS NOT NULL";
    }

    static String format(String time, Granularity granularity, boolean weekYear) {
        String format = switch (granularity) {
            case YEAR -> weekYear ? "%x" : "%Y";
            case MONTH -> "%m";
            case WEEK -> "%v";
            case DAY -> "%d";
            case HOUR -> "%H";
        };
        return "date_format(" + time + ", " + Sql.literal(format) + ")";
    }

    private static String fromEpoch(String number) {
        return "from_unixtime(CASE WHEN abs(%1$s) < %2$s THEN %1$s WHEN abs(%1$s) < %3$s THEN floor(%1$s / 1000) END, 'UTC')"
                .formatted(number, KeyType.LEAST_MILLISECONDS, KeyType.BEYOND_MILLISECONDS);
    }

    /** The fraction of a second is cut off first, since rounding 23:59:59.999999 would move a row to the next day. */
    private static String fromText(String text) {
        return """
                CASE
                      WHEN regexp_like(%1$s, '^\\d{4}[-/]\\d\\d[-/]\\d\\d')
                        THEN try(from_iso8601_timestamp(translate(regexp_replace(%1$s, '\\.\\d+'), ' /', 'T-'))) AT TIME ZONE 'UTC'
                      WHEN regexp_like(%1$s, '^\\d{9,14}$')
                        THEN %2$s
                    END""".formatted(text, fromEpoch("try_cast(" + text + " AS double)"));
    }
}
