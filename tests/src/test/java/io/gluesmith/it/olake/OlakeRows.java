package io.gluesmith.it.olake;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.gluesmith.core.model.text.Sql;
import io.gluesmith.it.support.SharedAws;
import io.gluesmith.sandbox.lake.LakeWriter;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes rows as OLake's Parquet destination does. It shares no code with the product's reading of a pattern. */
public final class OlakeRows {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{([^,]*),([^,]*),([^}]*)}");

    private OlakeRows() {}

    /** Any but the id, the op and the time of writing may be null. */
    public record Row(
            long id,
            String country,
            LocalDateTime created,
            String note,
            String op,
            LocalDateTime committed,
            LocalDateTime written) {
        String sql() {
            return "(%d::BIGINT, %s::VARCHAR, %s::TIMESTAMP, %s::VARCHAR, '%1$d', %s, %s::TIMESTAMP, %s::TIMESTAMP)"
                    .formatted(
                            id,
                            literal(country),
                            literal(created),
                            literal(note),
                            literal(op),
                            literal(committed),
                            literal(written));
        }
    }

    /** A row of a snapshot that has just been written. */
    public static Row snapshot(long id, String country, String created) {
        return new Row(
                id,
                country,
                created == null ? null : LocalDate.parse(created).atTime(7, 0),
                "first",
                "r",
                LocalDate.EPOCH.atStartOfDay(),
                LocalDateTime.now(ZoneOffset.UTC).withNano(0).minusHours(1));
    }

    /** Writes one file to each folder, and returns their keys. */
    public static List<String> write(LakeWriter lake, String table, String pattern, boolean padded, Row... rows) {
        Map<String, List<Row>> files = Stream.of(rows)
                .collect(groupingBy(
                        row -> (table + "/" + folders(pattern, row, padded) + "/").replaceAll("/+", "/"),
                        TreeMap::new,
                        toList()));
        return files.entrySet().stream()
                .map(file -> {
                    String key = file.getKey()
                            + file.getValue().get(0).written().format(DateTimeFormatter.ofPattern("y-M-d_H-m-s")) + "_"
                            + SharedAws.unique("01JB") + ".parquet";
                    lake.putParquet(
                            key,
                            file.getValue().stream()
                                    .map(Row::sql)
                                    .collect(
                                            joining(
                                                    ", ",
                                                    "SELECT * FROM (VALUES ",
                                                    ") t(id, country, created_at, note, _olake_id, _op_type, _cdc_timestamp, _olake_timestamp)")),
                            Instant.now());
                    return key;
                })
                .toList();
    }

    private static String folders(String pattern, Row row, boolean padded) {
        return PLACEHOLDER.matcher(pattern).replaceAll(part -> {
            Object value = switch (part.group(1)) {
                case "country" -> row.country();
                case "created_at" -> row.created();
                default -> row.written();
            };
            if (value instanceof LocalDateTime time) {
                int number = switch (part.group(3)) {
                    case "MM" -> time.getMonthValue();
                    case "DD" -> time.getDayOfMonth();
                    case "HH" -> time.getHour();
                    case "WW" -> time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
                    default -> time.getYear();
                };
                return (padded ? "%02d" : "%d").formatted(number);
            }
            return Matcher.quoteReplacement(
                    value != null
                            ? value.toString()
                            : part.group(2).isEmpty() ? "default_" + part.group(1) : part.group(2));
        });
    }

    private static String literal(Object value) {
        return value == null ? "NULL" : Sql.literal(value.toString());
    }
}
