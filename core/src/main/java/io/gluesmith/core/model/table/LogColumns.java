package io.gluesmith.core.model.table;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/**
 * The columns that give a change log its meaning, by their names in lower case. Its JSON form is stored.
 *
 * @param primaryKey empty while it is not known
 * @param timestampColumn the endpoint's TimestampColumnName
 * @param sequenceColumn one that a rule fills from AR_H_CHANGE_SEQ
 * @param beforeImage absent where nobody has said
 * @param commitTimezone that of the changes' times in the timestamp column, where it is not UTC
 */
public record LogColumns(
        List<String> primaryKey,
        Optional<String> timestampColumn,
        Optional<String> sequenceColumn,
        @JsonInclude(JsonInclude.Include.NON_ABSENT) Optional<BeforeImageNames> beforeImage,
        @JsonInclude(JsonInclude.Include.NON_ABSENT) Optional<ZoneId> commitTimezone) {
    public static final LogColumns UNKNOWN = new LogColumns(List.of(), Optional.empty(), Optional.empty());

    public LogColumns(List<String> primaryKey, Optional<String> timestampColumn, Optional<String> sequenceColumn) {
        this(primaryKey, timestampColumn, sequenceColumn, Optional.empty(), Optional.empty());
    }

    public BeforeImageNames beforeImageNames() {
        return beforeImage.orElse(BeforeImageNames.USUAL);
    }

    public LogColumns or(LogColumns fallback) {
        return new LogColumns(
                primaryKey.isEmpty() ? fallback.primaryKey : primaryKey,
                timestampColumn.or(fallback::timestampColumn),
                sequenceColumn.or(fallback::sequenceColumn),
                beforeImage.or(fallback::beforeImage),
                commitTimezone.or(fallback::commitTimezone));
    }

    public LogColumns withKey(List<String> key) {
        return new LogColumns(key, timestampColumn, sequenceColumn, beforeImage, commitTimezone);
    }

    public LogColumns withTimestamp(Optional<String> column) {
        return new LogColumns(primaryKey, column, sequenceColumn, beforeImage, commitTimezone);
    }
}
