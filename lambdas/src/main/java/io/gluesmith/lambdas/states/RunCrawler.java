package io.gluesmith.lambdas.states;

import io.gluesmith.core.command.sync.SyncJob;
import io.gluesmith.lambdas.runtime.Invocation;
import io.gluesmith.lambdas.work.ExecutionStore;

/** Starts the crawl. The mark is saved first, so that a retry finds the crawl it started and starts no other. */
public final class RunCrawler extends StateHandler<ExecutionState, ExecutionState> {
    public RunCrawler() {
        super(ExecutionState.class);
    }

    @Override
    protected ExecutionState handle(ExecutionState run, Invocation call) {
        SyncJob job = job(run.execution(), call);
        ExecutionStore.Crawl crawl =
                workspace(run.execution()).crawl().orElseGet(() -> markCrawl(job, run.execution(), run.firstCrawl()));
        crawler(job).startAfter(crawl.mark());
        call.log().info("Started crawler " + job.crawler().name());
        return run;
    }
}
