package io.gluesmith.core.read.parquet;

import io.gluesmith.core.model.schema.HiveType;
import java.util.Optional;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/**
 * The Hive type that reads one of Parquet's primitive types.
 *
 * @param type absent when none reads it at all
 * @param caveat completes "Column NAME", when no type reads it right
 */
record PrimitiveTypes(Optional<String> type, Optional<String> caveat) {
    private static final String CONVERT = " with a change-data-type rule in the DMS task.";

    /** The logical type decides; where it says nothing special, the legacy converted type; else the physical one. */
    static PrimitiveTypes of(SchemaElement element) {
        return Optional.ofNullable(element.getLogicalType())
                .flatMap(logical -> logical(logical, element.getType()))
                .or(() -> Optional.ofNullable(element.getConverted_type())
                        .flatMap(converted -> converted(converted, element)))
                .orElseGet(() -> exact(physical(element.getType())));
    }

    private static Optional<PrimitiveTypes> logical(LogicalType logical, Type physical) {
        if (!logical.isSet()) {
            return Optional.of(
                    near(
                            physical(physical),
                            "has a logical type that Parquet does not define, and an engine may refuse the whole file. Write it as a standard type."));
        }
        return Optional.ofNullable(
                switch (logical.getSetField()) {
                    case STRING, ENUM, JSON -> exact("string");
                    case DATE -> exact("date");
                    case TIMESTAMP -> exact("timestamp");
                    case DECIMAL ->
                        decimal(
                                logical.getDECIMAL().getPrecision(),
                                logical.getDECIMAL().getScale());
                    case INTEGER ->
                        integer(
                                logical.getINTEGER().getBitWidth(),
                                logical.getINTEGER().isIsSigned());
                    case TIME ->
                        time(physical, logical.getTIME().getUnit().isSetNANOS() ? "nanoseconds" : "microseconds");
                    case FLOAT16 ->
                        near(
                                "binary",
                                "holds float16, which Athena lacks, so it shows as two bytes, and an engine that predates the type refuses the whole file. Write it as float.");
                    default -> null;
                });
    }

    private static Optional<PrimitiveTypes> converted(ConvertedType converted, SchemaElement element) {
        return Optional.ofNullable(
                switch (converted) {
                    case UTF8, ENUM, JSON -> exact("string");
                    case DATE -> exact("date");
                    case TIMESTAMP_MILLIS, TIMESTAMP_MICROS -> exact("timestamp");
                    case DECIMAL -> decimal(element.getPrecision(), element.getScale());
                    case INT_8, INT_16, INT_32, INT_64, UINT_8, UINT_16, UINT_32, UINT_64 ->
                        integer(
                                Integer.parseInt(converted.name().replaceAll("\\D", "")),
                                converted.name().startsWith("INT"));
                    case TIME_MILLIS, TIME_MICROS -> time(element.getType(), "microseconds");
                    case INTERVAL ->
                        near(
                                "binary",
                                "holds intervals, which Athena cannot store, so each shows as 12 bytes. Write it as text.");
                    default -> null;
                });
    }

    private static String physical(Type type) {
        return switch (type) {
            case BOOLEAN -> "boolean";
            case INT32 -> "int";
            case INT64 -> "bigint";
            case INT96 -> "timestamp";
            case FLOAT -> "float";
            case DOUBLE -> "double";
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> "binary";
        };
    }

    private static PrimitiveTypes integer(int bits, boolean signed) {
        return switch (bits) {
            case 8 -> exact(signed ? "tinyint" : "smallint");
            case 16 -> exact(signed ? "smallint" : "int");
            case 32 -> signed ? exact("int") : unsigned("UINT32", "2,147,483,647", "4294967296", "INT8");
            default -> signed ? exact("bigint") : unsigned("UINT64", "2^63 - 1", "2^64", "NUMERIC(20,0)");
        };
    }

    private static PrimitiveTypes unsigned(String name, String largest, String offset, String better) {
        return near(
                "bigint",
                "holds %s, which Athena lacks: a value over %s may read as negative. Add %s to those, or make it %s%s"
                        .formatted(name, largest, offset, better, CONVERT));
    }

    private static PrimitiveTypes decimal(int precision, int scale) {
        if (precision < 1 || precision > HiveType.MAX_PRECISION || scale < 0 || scale > precision) {
            return leftOut("holds decimal(%s,%s), and Athena's decimals have 1 to 38 digits. Make it a string%s"
                    .formatted(precision, scale, CONVERT));
        }
        return exact(HiveType.decimal(precision, scale).text());
    }

    /** Milliseconds, and only they, are stored in 32 bits. */
    private static PrimitiveTypes time(Type physical, String unitOfInt64) {
        String cure = "Make it a string" + CONVERT;
        return physical == Type.INT32
                ? leftOut("holds times of day in milliseconds, which no type of a Glue table reads. " + cure)
                : near(
                        "bigint",
                        "holds times of day, which a Glue table cannot declare, so they show as " + unitOfInt64
                                + " since midnight. " + cure);
    }

    private static PrimitiveTypes leftOut(String caveat) {
        return new PrimitiveTypes(Optional.empty(), Optional.of(caveat));
    }

    private static PrimitiveTypes exact(String type) {
        return new PrimitiveTypes(Optional.of(type), Optional.empty());
    }

    private static PrimitiveTypes near(String type, String caveat) {
        return new PrimitiveTypes(Optional.of(type), Optional.of(caveat));
    }
}
