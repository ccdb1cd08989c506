package io.gluesmith.core.read.csv;

import static java.util.Objects.requireNonNullElse;

import io.gluesmith.core.model.schema.HiveType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Whether the engine reads a value of text as a type without changing it. */
enum ValueTypeCheck {
    PLAIN,
    /** A cast reads it, and a table of that type would give null. */
    BY_CAST,
    NONE;

    private static final Map<String, Integer> INTEGER_BITS =
            Map.of("tinyint", 8, "smallint", 16, "int", 32, "bigint", 64);
    private static final Pattern INTEGER = Pattern.compile("[-+]?\\d{1,40}");
    private static final Pattern NUMBER =
            Pattern.compile("[-+]?(?:\\d{1,400}\\.?\\d{0,400}|\\.\\d{1,400})(?:[eE][-+]?\\d{1,3})?");
    private static final Pattern NOT_FINITE = Pattern.compile("NaN|-?Infinity");
    private static final Pattern TIME =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?: (\\d\\d:\\d\\d:\\d\\d)(?:\\.\\d{1,9})?(\\+00(?::00)?)?)?");
    private static final Pattern HEX = Pattern.compile("\\p{XDigit}*");

    /** What DMS writes for a null unless it is told otherwise. Only in text could it be a value. */
    static boolean isBlank(String value) {
        return value.isEmpty() || value.equals("NULL");
    }

    static ValueTypeCheck of(HiveType type, String value) {
        Integer bits = INTEGER_BITS.get(type.text());
        if (type.length().isPresent()) {
            return plainIf(
                    value.codePointCount(0, value.length()) <= type.length().getAsInt());
        }
        if (isBlank(value)) {
            return PLAIN;
        }
        if (bits != null) {
            return plainIf(INTEGER.matcher(value).matches() && new BigInteger(value).bitLength() < bits);
        }
        if (type.isDecimal()) {
            return plainIf(NUMBER.matcher(value).matches() && fits(new BigDecimal(value).stripTrailingZeros(), type));
        }
        return switch (type.text()) {
            case "float" ->
                plainIf(NOT_FINITE.matcher(value).matches()
                        || (NUMBER.matcher(value).matches() && Float.isFinite(Float.parseFloat(value))));
            case "double" ->
                plainIf(NOT_FINITE.matcher(value).matches()
                        || (NUMBER.matcher(value).matches() && Double.isFinite(Double.parseDouble(value))));
            case "boolean" ->
                switch (value.toLowerCase(Locale.ROOT)) {
                    case "true", "false" -> PLAIN;
                    case "1", "0", "t", "f" -> BY_CAST;
                    default -> NONE;
                };
            case "date" -> plainIf(value.length() == 10 && time(value) != NONE);
            case "timestamp" -> time(value);
            // DMS writes bytes in hexadecimal, and a table of that type expects Base64.
            case "binary" -> value.length() % 2 == 0 && HEX.matcher(value).matches() ? BY_CAST : NONE;
            default -> PLAIN;
        };
    }

    private static boolean fits(BigDecimal number, HiveType type) {
        return number.signum() == 0
                || (number.scale() <= type.scale() && number.precision() - number.scale() <= type.wholeDigits());
    }

    /** A cast drops an offset, so only UTC's does no harm. */
    private static ValueTypeCheck time(String value) {
        Matcher parts = TIME.matcher(value);
        if (!parts.matches()) {
            return NONE;
        }
        try {
            var unused = LocalDateTime.parse(parts.group(1) + "T" + requireNonNullElse(parts.group(2), "00:00"));
            return parts.group(2) == null || parts.group(3) != null ? BY_CAST : PLAIN;
        } catch (DateTimeParseException e) {
            return NONE;
        }
    }

    private static ValueTypeCheck plainIf(boolean fits) {
        return fits ? PLAIN : NONE;
    }
}
