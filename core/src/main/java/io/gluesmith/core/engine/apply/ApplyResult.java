package io.gluesmith.core.engine.apply;

import io.gluesmith.core.aws.client.AwsException;
import io.gluesmith.core.model.change.Change;
import io.gluesmith.core.model.change.ChangeStatus;
import io.gluesmith.core.model.change.TablePlan;
import io.gluesmith.core.state.folder.StateFolder;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * How the applying of one table's plan went.
 *
 * @param statuses in the order of the plan's changes
 * @param surprised whether the lake or the catalog was not as planned, so that the table needs a new survey
 */
public record ApplyResult(TablePlan plan, List<ChangeStatus> statuses, boolean surprised, Optional<Failure> failure) {
    /** The reason says what to do. */
    public record Failure(String reason, boolean isTransient) {
        /** No file moves without its lock and its record in the state folder. */
        public static Failure ofState(StateFolder state, AwsException error) {
            return new Failure("Cannot move files because " + state.whyUnwritable(error), error.isTransient());
        }
    }

    public static ApplyResult untried(TablePlan plan, Optional<Failure> failure) {
        return new ApplyResult(
                plan, Collections.nCopies(plan.changes().size(), ChangeStatus.NOT_APPLIED), false, failure);
    }

    /** For a plan that was not tried, since others may have changed what it rests on. */
    public static ApplyResult outdated(TablePlan plan) {
        return new ApplyResult(
                plan, Collections.nCopies(plan.changes().size(), ChangeStatus.NOT_APPLIED), true, Optional.empty());
    }

    public boolean mayHaveWritten() {
        return statuses.stream().anyMatch(status -> status != ChangeStatus.NOT_APPLIED);
    }

    public List<Change> applied() {
        return changes(true);
    }

    /** What is still to do. Applying a change twice is safe, so this includes those that may have happened. */
    public List<Change> remaining() {
        return changes(false);
    }

    private List<Change> changes(boolean applied) {
        return IntStream.range(0, statuses.size())
                .filter(i -> (statuses.get(i) == ChangeStatus.APPLIED) == applied)
                .mapToObj(plan.changes()::get)
                .toList();
    }
}
