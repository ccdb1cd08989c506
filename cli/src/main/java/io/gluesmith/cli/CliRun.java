package io.gluesmith.cli;

import io.gluesmith.core.aws.client.AwsException;
import io.gluesmith.core.state.journal.RunHeader;
import io.gluesmith.core.state.journal.RunId;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.regions.Region;

/** This command's run, as the history will have it. */
final class CliRun {
    private final Aws aws;
    private final Region region;
    private final Instant started;
    private final RunId id;
    private @Nullable RunHeader header;

    CliRun(Aws aws, Region region, Instant started) {
        this.aws = aws;
        this.region = region;
        this.started = started;
        this.id = RunId.random(started);
    }

    RunId id() {
        return id;
    }

    /** AWS is asked who the caller is only once, and only if there is something to record. */
    synchronized RunHeader header() {
        if (header == null) {
            header = new RunHeader(
                    id, started, RunHeader.SYNC, "cli", caller(), Optional.empty(), Optional.empty(), Optional.empty());
        }
        return header;
    }

    /** A network that reaches S3 and Glue need not reach STS, and a sync does not depend on it. */
    private Optional<String> caller() {
        try {
            return Optional.of(aws.identity(region).toString());
        } catch (AwsException e) {
            return Optional.empty();
        }
    }
}
