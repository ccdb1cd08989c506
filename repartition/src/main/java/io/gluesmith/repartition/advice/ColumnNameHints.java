package io.gluesmith.repartition.advice;

import io.gluesmith.core.model.table.TableOwnership;
import java.util.regex.Pattern;

/** What a column's name suggests. Footers cannot show that a row's value changes. */
final class ColumnNameHints {
    private static final Pattern CHANGING = Pattern.compile(
            ".*(updat|modif|(?<!ex)chang|delet|cancel|closed|complet|expir|status).*|(.*_)?(op|last|latest|state|stage|dms|cdc|commit|transact)(_.*)?");
    private static final Pattern CREATION =
            Pattern.compile(".*(creat|insert|placed|opened|signed|signup|registered).*");
    private static final Pattern TIME =
            Pattern.compile(".*(date|time|timestamp|epoch)|.*_(at|on|ts|ms|dt|day)|ts|dt|day|created");
    private static final Pattern IDENTIFIER = Pattern.compile("(.*_)?(id|uuid|guid|email)");
    private static final Pattern PART_OF_DATE = Pattern.compile("(.*_)?(year|month|day)");

    private ColumnNameHints() {}

    static boolean changes(String column) {
        return CHANGING.matcher(column).matches() || column.equals(TableOwnership.KEY);
    }

    static boolean isCreation(String column) {
        return CREATION.matcher(column).matches();
    }

    static boolean isTime(String column) {
        return TIME.matcher(column).matches();
    }

    static boolean isPartOfDate(String column) {
        return PART_OF_DATE.matcher(column).matches();
    }

    static boolean isIdentifier(String column) {
        return IDENTIFIER.matcher(column).matches();
    }
}
