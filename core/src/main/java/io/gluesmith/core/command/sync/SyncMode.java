package io.gluesmith.core.command.sync;

import io.gluesmith.core.config.Engine;
import io.gluesmith.core.engine.survey.ScanMode;
import java.util.Optional;

/**
 * How a sync goes about its work.
 *
 * @param trigger present for a run that no person asked for
 * @param acceptsMissing whether the files that are missing by now are given up
 */
public record SyncMode(
        Engine engine, ScanMode scan, boolean dryRun, Optional<Trigger> trigger, boolean acceptsMissing) {

    public SyncMode(Engine engine, ScanMode scan, boolean dryRun, Optional<Trigger> trigger) {
        this(engine, scan, dryRun, trigger, false);
    }
    /** For a person's run. */
    public SyncMode(Engine engine, ScanMode scan, boolean dryRun) {
        this(engine, scan, dryRun, Optional.empty());
    }

    /** A crawl is a write, so a dry run reads the files whatever the engine. */
    public boolean crawls() {
        return engine == Engine.CRAWLER && !dryRun;
    }

    /** Such a run has no scan budget, leaves a full load in progress alone, and drops nothing. */
    public boolean unattended() {
        return trigger.isPresent();
    }
}
