package io.gluesmith.lambdas.states;

import io.gluesmith.core.command.sync.SyncJob;
import io.gluesmith.lambdas.runtime.Invocation;

/** Makes the schema's crawler and its staging database, if they are absent. */
public final class CreateCrawler extends StateHandler<ExecutionState, ExecutionState> {
    public CreateCrawler() {
        super(ExecutionState.class);
    }

    @Override
    protected ExecutionState handle(ExecutionState run, Invocation call) {
        SyncJob job = job(run.execution(), call);
        crawler(job).createIfAbsent(deployment.crawlerRole(job.target()));
        call.log().info("Using crawler " + job.crawler().name());
        return run;
    }
}
