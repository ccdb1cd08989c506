package io.gluesmith.core.model.schema;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** A type as Glue spells it, in lower case and without spaces. */
public record HiveType(@JsonValue String text) {
    public static final HiveType STRING = new HiveType("string");

    public static final int MAX_PRECISION = 38;
    private static final Pattern DECIMAL = Pattern.compile("decimal\\((\\d{1,2}),(\\d{1,2})\\)");
    private static final Pattern LENGTH = Pattern.compile("(?:var)?char\\(\\d{1,5}\\)");
    private static final Map<String, String> SQL_NAMES =
            Map.of("string", "varchar", "int", "integer", "float", "real", "binary", "varbinary");
    private static final List<List<String>> WIDENINGS =
            List.of(List.of("tinyint", "smallint", "int", "bigint"), List.of("float", "double"));

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public HiveType {
        text = text.toLowerCase(Locale.ROOT).replace(" ", "").replaceAll("\\binteger\\b(?!:)", "int");
    }

    /**
     * Reads a type that someone typed.
     *
     * @throws IllegalArgumentException when Athena has no such type
     */
    public static HiveType of(String text) {
        HiveType type = new HiveType(text);
        if (!TypeSyntax.isValid(type.text)) {
            throw new IllegalArgumentException("use boolean, tinyint, smallint, int, bigint, float, double,"
                    + " decimal(p,s), string, binary, date, timestamp, or an array, map or struct of these");
        }
        return type;
    }

    public static HiveType decimal(int precision, int scale) {
        return new HiveType("decimal(" + precision + "," + scale + ")");
    }

    /** The narrowest type that keeps most of what both types hold, if the engine reads both through one. */
    public Optional<HiveType> widenedFor(HiveType other) {
        if (equals(other) || (other.equals(STRING) && length().isPresent())) {
            return Optional.of(this);
        }
        for (List<String> chain : WIDENINGS) {
            if (chain.contains(text) && chain.contains(other.text)) {
                return Optional.of(chain.indexOf(text) > chain.indexOf(other.text) ? this : other);
            }
        }
        if (isDecimal() && other.isDecimal()) {
            // Where 38 digits cannot hold both, the scale is kept: a value that is too large fails a query, and is not
            // rounded unseen.
            int scale = Math.max(scale(), other.scale());
            return Optional.of(decimal(
                    Math.min(MAX_PRECISION, Math.max(wholeDigits(), other.wholeDigits()) + scale), scale));
        }
        return NestedType.of(this).flatMap(mine -> NestedType.of(other).flatMap(mine::widenedFor));
    }

    /** Whether a column of this type gives every value of a Parquet file that holds the other. */
    public boolean reads(HiveType inFile) {
        return TypeEffect.of(this, inFile) == TypeEffect.WORKS;
    }

    public boolean isNumber() {
        return isDecimal() || WIDENINGS.stream().anyMatch(chain -> chain.contains(text));
    }

    public boolean isInteger() {
        return WIDENINGS.get(0).contains(text);
    }

    public boolean isDecimal() {
        return text.startsWith("decimal(") && DECIMAL.matcher(text).matches();
    }

    public boolean isNested() {
        return text.endsWith(">");
    }

    public boolean isText() {
        return equals(STRING) || length().isPresent();
    }

    boolean isBytes() {
        return isText() || text.equals("binary");
    }

    /** That of a char or varchar. */
    public OptionalInt length() {
        return text.contains("char(") && LENGTH.matcher(text).matches()
                ? OptionalInt.of(numberAfter('(', ')'))
                : OptionalInt.empty();
    }

    /** That of a decimal. */
    public int scale() {
        return numberAfter(',', ')');
    }

    /** How many digits a decimal has before its point. */
    public int wholeDigits() {
        return numberAfter('(', ',') - scale();
    }

    private int numberAfter(char start, char end) {
        return Integer.parseInt(text, text.indexOf(start) + 1, text.indexOf(end), 10);
    }

    /** As a query or a view spells it. */
    public String inSql() {
        return NestedType.of(this).map(NestedType::inSql).orElseGet(() -> SQL_NAMES.getOrDefault(text, text));
    }

    @Override
    public String toString() {
        return text;
    }

    /** Whether it is another number than this one, and holds all its values. */
    public boolean isWiderNumberThan(HiveType other) {
        return isNumber() && other.isNumber() && !equals(other) && reads(other);
    }
}
