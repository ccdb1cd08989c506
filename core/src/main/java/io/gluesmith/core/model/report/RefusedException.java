package io.gluesmith.core.model.report;

import static java.util.Objects.requireNonNull;

import io.gluesmith.core.model.text.Words;
import java.util.Collection;
import java.util.Optional;

/** Turns a request down before anything has changed. The message says why, and lists the valid choices. */
public final class RefusedException extends RuntimeException {
    private final Outcome outcome;

    private RefusedException(Outcome outcome, String reason) {
        super(reason);
        this.outcome = outcome;
    }

    public static RefusedException invalid(String reason) {
        return new RefusedException(Outcome.INVALID, reason);
    }

    /** For a field of the request that is missing, or names something that does not exist. */
    public static RefusedException badChoice(String field, Optional<String> given, Collection<String> choices) {
        String problem = given.filter(value -> !value.isBlank())
                .map(value -> "There is no %s \"%s\".".formatted(field, Words.excerpt(value)))
                .orElse("No " + field + " was given.");
        String hint = given.map(value -> Words.suggestion(value, choices)).orElse("");
        return invalid(problem + hint + " The choices are: " + Words.choices(choices) + ".");
    }

    public static RefusedException busy(String reason) {
        return new RefusedException(Outcome.BUSY, reason);
    }

    public Outcome outcome() {
        return outcome;
    }

    public Report report(RunSubject subject) {
        return Report.refused(outcome, subject, requireNonNull(getMessage()));
    }
}
