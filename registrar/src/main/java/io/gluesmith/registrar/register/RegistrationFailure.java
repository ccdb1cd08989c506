package io.gluesmith.registrar.register;

import io.gluesmith.registrar.rules.S3Key;
import io.gluesmith.registrar.store.FailedAction;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Why an object's partition is not registered.
 *
 * @param mayPass whether the cause may go away by itself, as an outage does
 */
record RegistrationFailure(S3Key object, Optional<String> table, List<String> values, String reason, boolean mayPass) {

    private static final int MOST_REFUSALS = 5;
    private static final Duration LONGEST_OUTAGE = Duration.ofDays(14);

    static RegistrationFailure withoutTable(S3Key object, String reason) {
        return new RegistrationFailure(object, Optional.empty(), List.of(), reason, false);
    }

    /** The record to keep. An outage uses up no tries, since a burst of events would spend them in seconds. */
    FailedAction after(Optional<FailedAction> earlier, Instant now) {
        // A record that was given up and is tried again gets the whole time for an outage anew.
        Instant since = earlier.filter(record -> !(mayPass && record.givenUp()))
                .map(FailedAction::since)
                .orElse(now);
        int refusals =
                Math.min(MOST_REFUSALS, earlier.map(FailedAction::refusals).orElse(0) + (mayPass ? 0 : 1));
        boolean givenUp = mayPass ? now.isAfter(since.plus(LONGEST_OUTAGE)) : refusals == MOST_REFUSALS;
        return new FailedAction(object, table, values, reason, since, refusals, givenUp);
    }
}
