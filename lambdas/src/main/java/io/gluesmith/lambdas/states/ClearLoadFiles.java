package io.gluesmith.lambdas.states;

import io.gluesmith.core.command.sync.SyncSteps;
import io.gluesmith.lambdas.runtime.Invocation;

/** Moves one batch's LOAD files into date folders, for as long as there is time. */
public final class ClearLoadFiles extends StateHandler<BatchState, BatchState> {
    public ClearLoadFiles() {
        super(BatchState.class);
    }

    @Override
    protected BatchState handle(BatchState run, Invocation call) {
        return new BatchState(
                run.execution(),
                run.batch(),
                step(run, deployment::moverClients, call).run(SyncSteps::moveFiles));
    }
}
