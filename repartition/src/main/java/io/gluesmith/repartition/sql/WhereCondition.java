package io.gluesmith.repartition.sql;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Someone's own SQL, checked so that it stays one expression and cannot undo the conditions around it. */
public record WhereCondition(String sql) {
    private static final Pattern QUOTED = Pattern.compile("'[^']*'|\"[^\"]*\"");

    public WhereCondition {
        String bare = QUOTED.matcher(sql).replaceAll("x");
        if (bare.isBlank()) {
            throw new IllegalArgumentException("give a condition, such as country = 'IN'");
        }
        if (bare.contains("'") || bare.contains("\"")) {
            throw new IllegalArgumentException("close the quote");
        }
        if (Stream.of(";", "--", "/*", "`").anyMatch(bare::contains)) {
            throw new IllegalArgumentException("give one condition, without semicolons, comments or backquotes");
        }
        int depth = 0;
        for (int i = 0; i < bare.length() && depth >= 0; i++) {
            depth += bare.charAt(i) == '(' ? 1 : bare.charAt(i) == ')' ? -1 : 0;
        }
        if (depth != 0) {
            throw new IllegalArgumentException("pair up the parentheses");
        }
    }
}
