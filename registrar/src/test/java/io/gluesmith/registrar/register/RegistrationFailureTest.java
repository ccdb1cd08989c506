package io.gluesmith.registrar.register;

import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.registrar.rules.S3Key;
import io.gluesmith.registrar.store.FailedAction;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RegistrationFailureTest {

    private static final Instant START = Instant.parse("2024-01-31T00:00:00Z");
    private static final RegistrationFailure OUTAGE =
            new RegistrationFailure(new S3Key("logs", "a/b"), Optional.empty(), List.of(), "Glue is down.", true);

    @Test
    void anOutageIsGivenUpOnlyAfterTwoWeeks() {
        Optional<FailedAction> record = Optional.of(OUTAGE.after(Optional.empty(), START));

        assertThat(OUTAGE.after(record, START.plus(Duration.ofDays(13)))).isEqualTo(record.get());
        assertThat(OUTAGE.after(record, START.plus(Duration.ofDays(15))).givenUp())
                .isTrue();
    }

    @Test
    void anOldRecordThatIsRetriedDuringAnOutageIsReplayedAgain() {
        FailedAction old = new FailedAction(OUTAGE.object(), Optional.empty(), List.of(), "No table.", START, 5, true);

        assertThat(OUTAGE.after(Optional.of(old), START.plus(Duration.ofDays(30)))
                        .givenUp())
                .isFalse();
    }
}
