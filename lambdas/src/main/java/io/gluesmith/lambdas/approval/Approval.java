package io.gluesmith.lambdas.approval;

import java.util.Optional;

/**
 * How far an execution has come with its ticket's approval. Its JSON form is stored.
 *
 * @param reason why the ticket does not run, completing "It did not run, because"
 */
public record Approval(State state, Optional<String> reason) {
    public static final Approval UNCHECKED = new Approval(State.UNCHECKED, Optional.empty());
    public static final Approval GRANTED = new Approval(State.GRANTED, Optional.empty());

    public enum State {
        /** The execution is still making the plan to compare. */
        UNCHECKED,
        GRANTED,
        /** Nobody has approved the ticket, so it keeps its status. */
        ABSENT,
        /** The ticket is in Open by an approval that does not hold, and must leave it to be approved again. */
        REJECTED
    }

    static Approval absent(String reason) {
        return new Approval(State.ABSENT, Optional.of(reason));
    }

    public static Approval rejected(String reason) {
        return new Approval(State.REJECTED, Optional.of(reason));
    }

    /** For the top of the ticket's comment. */
    public Optional<String> warning() {
        return reason.map("This ticket did not run, because "::concat);
    }
}
