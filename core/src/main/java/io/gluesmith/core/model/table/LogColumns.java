package io.gluesmith.core.model.table;

import java.util.List;
import java.util.Optional;

/**
 * The columns that give a change log its meaning, by their names in lower case. Its JSON form is stored.
 *
 * @param primaryKey empty while it is not known
 * @param timestampColumn the endpoint's TimestampColumnName
 * @param sequenceColumn one that a rule fills from AR_H_CHANGE_SEQ
 */
public record LogColumns(List<String> primaryKey, Optional<String> timestampColumn, Optional<String> sequenceColumn) {

    /** What the rule add-before-image-columns puts in front of a column's name. */
    public static final String BEFORE_IMAGE = "bi_";

    public static final LogColumns UNKNOWN = new LogColumns(List.of(), Optional.empty(), Optional.empty());

    public LogColumns or(LogColumns fallback) {
        return new LogColumns(
                primaryKey.isEmpty() ? fallback.primaryKey : primaryKey,
                timestampColumn.or(fallback::timestampColumn),
                sequenceColumn.or(fallback::sequenceColumn));
    }

    public LogColumns withKey(List<String> key) {
        return new LogColumns(key, timestampColumn, sequenceColumn);
    }
}
