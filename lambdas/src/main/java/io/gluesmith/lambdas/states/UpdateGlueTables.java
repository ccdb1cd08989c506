package io.gluesmith.lambdas.states;

import io.gluesmith.core.command.sync.SyncSteps;
import io.gluesmith.lambdas.runtime.Invocation;

/** Publishes one batch's tables. The batch is not finished while a table that changed layout has files left to move. */
public final class UpdateGlueTables extends StateHandler<BatchRun, BatchRun> {
    public UpdateGlueTables() {
        super(BatchRun.class);
    }

    @Override
    protected BatchRun handle(BatchRun run, Invocation call) {
        return new BatchRun(
                run.execution(),
                run.batch(),
                step(run, deployment::clients, call).run(SyncSteps::publish));
    }
}
