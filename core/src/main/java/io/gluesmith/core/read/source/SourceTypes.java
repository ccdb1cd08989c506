package io.gluesmith.core.read.source;

import io.gluesmith.core.model.schema.HiveType;
import java.util.Locale;
import java.util.Optional;

/** The types to read a source's columns as, in the text that DMS writes. Whatever is not known here stays a string. */
final class SourceTypes {

    /** What DMS gives a number whose source sets no bounds. */
    private static final HiveType UNBOUNDED = HiveType.decimal(38, 10);

    private SourceTypes() {}

    /** The name is as PostgreSQL, MySQL, SQL Server or Oracle spells it. */
    static HiveType of(String name, Optional<Integer> precision, Optional<Integer> scale) {
        String spelled = name.toLowerCase(Locale.ROOT);
        boolean unsigned = spelled.contains("unsigned");
        return switch (spelled.replaceAll("\\([^)]*\\)|unsigned|zerofill", "").strip()) {
            case "boolean", "bool" -> new HiveType("boolean");
            case "bit" -> precision.orElse(1) == 1 ? new HiveType("boolean") : HiveType.STRING;
            // SQL Server's tinyint goes up to 255.
            case "tinyint" -> new HiveType("smallint");
            case "smallint", "int2" -> new HiveType(unsigned ? "int" : "smallint");
            case "mediumint", "int", "integer", "int4" -> new HiveType(unsigned ? "bigint" : "int");
            case "bigint", "int8" -> unsigned ? HiveType.decimal(20, 0) : new HiveType("bigint");
            case "decimal", "numeric", "number" ->
                precision.map(digits -> decimal(digits, scale.orElse(0))).orElse(UNBOUNDED);
            case "money", "smallmoney" -> HiveType.decimal(21, 4);
            case "real", "float4", "binary_float" -> new HiveType("float");
            case "float", "float8", "double", "double precision", "binary_double" -> new HiveType("double");
            case "date" -> new HiveType("date");
            case "datetime",
                    "datetime2",
                    "smalldatetime",
                    "timestamp",
                    "timestamp without time zone",
                    "timestamp with time zone" -> new HiveType("timestamp");
            default -> HiveType.STRING;
        };
    }

    private static HiveType decimal(int precision, int scale) {
        return (precision < 1 || precision > HiveType.MAX_PRECISION || scale < 0 || scale > precision)
                ? HiveType.STRING
                : HiveType.decimal(precision, scale);
    }
}
