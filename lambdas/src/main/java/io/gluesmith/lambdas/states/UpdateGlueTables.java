package io.gluesmith.lambdas.states;

import io.gluesmith.core.command.sync.SyncSteps;
import io.gluesmith.lambdas.runtime.Invocation;

/** Publishes one batch's tables. The batch is not finished while a table that changed layout has files left to move. */
public final class UpdateGlueTables extends StateHandler<BatchState, BatchState> {
    public UpdateGlueTables() {
        super(BatchState.class);
    }

    @Override
    protected BatchState handle(BatchState run, Invocation call) {
        return new BatchState(
                run.execution(),
                run.batch(),
                step(run, deployment::clients, call).run(SyncSteps::publish));
    }
}
