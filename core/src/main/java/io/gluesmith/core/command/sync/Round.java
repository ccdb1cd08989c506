package io.gluesmith.core.command.sync;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A batch after one call of a step. While a table meets an error that may pass, the step is called again, on top of the
 * SDK's own retries. The third time, that table fails and the others go on.
 *
 * @param setbacks how many calls in a row have met such an error; with none, the step need not be repeated
 */
public record Round(List<TableProgress> tables, int setbacks) {
    private static final int MOST_SETBACKS = 3;

    public Round next(UnaryOperator<List<TableProgress>> step) {
        List<TableProgress> after =
                step.apply(tables.stream().map(TableProgress::retried).toList());
        if (after.stream().allMatch(table -> table.transientError().isEmpty())) {
            return new Round(after, 0);
        }
        return setbacks + 1 < MOST_SETBACKS
                ? new Round(after, setbacks + 1)
                : new Round(after.stream().map(TableProgress::givenUp).toList(), 0);
    }
}
