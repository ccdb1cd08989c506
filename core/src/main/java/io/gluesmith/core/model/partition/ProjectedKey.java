package io.gluesmith.core.model.partition;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.gluesmith.core.model.text.Words;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The values that projection gives one partition key, for each of Athena's four types.
 *
 * @param regex what a value looks like in an address, with no group of its own
 * @param size how many values there are
 * @param text as the table's properties give them
 */
public record ProjectedKey(String regex, Predicate<String> holds, long size, String text) {

    private static final Pattern FORMAT_PART = Pattern.compile("'([^']*)'|([A-Za-z])\\2*|.", Pattern.DOTALL);

    private record Properties(String key, Map<String, String> all) {
        Optional<String> optional(String name) {
            return Optional.ofNullable(all.get("projection." + key + "." + name));
        }

        String required(String name) {
            return optional(name).orElseThrow(() -> wrong(name, "is missing"));
        }

        long positive(String name) {
            String text = optional(name).orElse("1").strip();
            if (!text.matches("0*[1-9]\\d{0,8}")) {
                throw wrong(name, "is not a positive number");
            }
            return Long.parseLong(text);
        }

        IllegalArgumentException wrong(String name, String how) {
            return new IllegalArgumentException("projection." + key + "." + name + " " + how);
        }
    }

    /** An IllegalArgumentException names the property that Athena would refuse. */
    public static ProjectedKey of(String key, Map<String, String> parameters, LocalDateTime now) {
        Properties properties = new Properties(key, parameters);
        return switch (properties.required("type").strip().toLowerCase(Locale.ROOT)) {
            case "date" -> dates(properties, now);
            case "integer" -> integers(properties);
            case "enum" -> {
                List<String> values = List.of(properties.required("values").split(","));
                yield new ProjectedKey(
                        FolderTemplate.ANY_VALUE, values::contains, values.size(), Words.choices(values));
            }
            case "injected" -> new ProjectedKey(FolderTemplate.ANY_VALUE, value -> true, 1, "any");
            default -> throw properties.wrong("type", "is not date, integer, enum or injected");
        };
    }

    private static ProjectedKey integers(Properties properties) {
        String range = properties.required("range");
        if (!range.matches("\\s*-?\\d{1,18}\\s*,\\s*-?\\d{1,18}\\s*")) {
            throw properties.wrong("range", "is not two numbers");
        }
        long first = Long.parseLong(range.split(",")[0].strip());
        long last = Long.parseLong(range.split(",")[1].strip());
        long interval = properties.positive("interval");
        String format = "%0" + Math.min(properties.positive("digits"), 19) + "d";
        Predicate<String> holds = text -> {
            long value = Long.parseLong(text);
            return value >= first
                    && value <= last
                    && (value - first) % interval == 0
                    && String.format(Locale.ROOT, format, value).equals(text);
        };
        return new ProjectedKey("-?[0-9]{1,18}", holds, (last - first) / interval + 1, range);
    }

    private static ProjectedKey dates(Properties properties, LocalDateTime now) {
        String format = properties.required("format");
        DateTimeFormatter formatter = DateTimeFormatter.ofPattern(format, Locale.ENGLISH);
        Function<String, Optional<LocalDateTime>> parser = text -> parse(formatter, text);
        String text = properties.required("range");
        DateRange range = DateRange.parse(text, parser, now)
                .orElseThrow(() -> properties.wrong("range", "is not two dates in the format " + format));
        LocalDateTime start = parser.apply(formatter.format(range.start()))
                .orElseThrow(() -> properties.wrong("format", "has no year"));
        ChronoUnit unit = unit(properties, format);
        long interval = properties.positive("interval");
        Predicate<String> holds = value -> parser
                .apply(value)
                .filter(time -> !time.isBefore(start))
                // A step that is finer than the format, or out of phase with it, lands inside the folder's period.
                .stream()
                .flatMap(time -> LongStream.of(0, interval)
                        .mapToObj(extra -> start.plus(unit.between(start, time) / interval * interval + extra, unit)))
                .anyMatch(step ->
                        !step.isAfter(range.end()) && formatter.format(step).equals(value));
        return new ProjectedKey(regexOf(format), holds, unit.between(start, range.end()) / interval + 1, text);
    }

    private static ChronoUnit unit(Properties properties, String format) {
        String letters = format.replaceAll("'[^']*'", "");
        if (properties.optional("interval.unit").isEmpty() && letters.matches(".*[Hhms].*")) {
            throw properties.wrong("interval.unit", "is missing");
        }
        String coarse = letters.contains("M") ? "MONTHS" : "YEARS";
        String name = properties
                .optional("interval.unit")
                .orElse(letters.contains("d") ? "DAYS" : coarse)
                .strip()
                .toUpperCase(Locale.ROOT)
                .replace("MILLISECONDS", "MILLIS");
        return Stream.of(ChronoUnit.values())
                .filter(unit -> unit.name().equals(name))
                .findFirst()
                .orElseThrow(() -> properties.wrong("interval.unit", "is not a unit of time"));
    }

    /** Whatever the format leaves out is at its least. */
    private static Optional<LocalDateTime> parse(DateTimeFormatter formatter, String text) {
        try {
            TemporalAccessor parsed = formatter.parse(text);
            ToIntFunction<ChronoField> part = field -> parsed.isSupported(field)
                    ? parsed.get(field)
                    : (int) field.range().getMinimum();
            return Optional.of(LocalDateTime.of(
                    parsed.get(ChronoField.YEAR),
                    part.applyAsInt(ChronoField.MONTH_OF_YEAR),
                    part.applyAsInt(ChronoField.DAY_OF_MONTH),
                    part.applyAsInt(ChronoField.HOUR_OF_DAY),
                    part.applyAsInt(ChronoField.MINUTE_OF_HOUR),
                    part.applyAsInt(ChronoField.SECOND_OF_MINUTE)));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    private static String regexOf(String format) {
        return FORMAT_PART
                .matcher(format)
                .results()
                .map(part -> {
                    if (part.group(2) == null) {
                        return Pattern.quote(requireNonNullElse(part.group(1), part.group()));
                    }
                    if (part.group().matches("M{3,}|E+|a")) {
                        return "\\p{L}+";
                    }
                    return part.group().length() == 1
                            ? "[0-9]+"
                            : "[0-9]{" + part.group().length() + "}";
                })
                .collect(joining());
    }
}
