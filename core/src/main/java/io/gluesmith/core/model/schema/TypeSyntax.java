package io.gluesmith.core.model.schema;

import java.util.regex.Pattern;

/** Checks a type by folding its innermost valid parts into a placeholder until one is left. It needs no recursion. */
final class TypeSyntax {
    private static final int LONGEST = 131_072;
    private static final Pattern FIELD_NAME = Pattern.compile("(?<=[<,])\\w++:");
    private static final Pattern DECIMAL = Pattern.compile("decimal\\((\\d{1,2}),(\\d{1,2})\\)");
    private static final Pattern PRIMITIVE =
            Pattern.compile("\\b(?:boolean|tinyint|smallint|int|bigint|float|double|string|binary|date|timestamp)\\b"
                    + "|\\b(?:var)?char\\([1-9]\\d{0,4}\\)");
    private static final Pattern NESTED = Pattern.compile("\\b(?:array<T>|map<T,T>|struct<:T(?:,:T)*+>)");
    private static final int DEEPEST = 100;

    private TypeSyntax() {}

    /** The text is in lower case, so T can stand for any valid type. */
    static boolean isValid(String text) {
        if (text.length() > LONGEST || text.contains("<:") || text.contains(",:")) {
            return false;
        }
        String rest = FIELD_NAME.matcher(text).replaceAll(":");
        rest = DECIMAL.matcher(rest).replaceAll(decimal -> {
            int precision = Integer.parseInt(decimal.group(1));
            return precision >= 1 && precision <= 38 && Integer.parseInt(decimal.group(2)) <= precision ? "T" : "?";
        });
        rest = PRIMITIVE.matcher(rest).replaceAll("T");
        for (int depth = 0; depth < DEEPEST && NESTED.matcher(rest).find(); depth++) {
            rest = NESTED.matcher(rest).replaceAll("T");
        }
        return rest.equals("T");
    }
}
