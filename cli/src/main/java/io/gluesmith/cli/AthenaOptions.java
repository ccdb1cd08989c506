package io.gluesmith.cli;

import io.gluesmith.core.config.MirrorSettings;
import io.gluesmith.core.config.Target;
import io.gluesmith.core.config.ValueParsers;
import io.gluesmith.core.model.lake.S3Folder;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The options that say where Athena runs statements. */
final class AthenaOptions {

    @Option(
            names = "--workgroup",
            paramLabel = "NAME",
            description = "Athena's workgroup. Default: the mirror's, else primary.")
    Optional<String> workgroup = Optional.empty();

    @Option(
            names = "--results",
            paramLabel = "S3_URI",
            description = "Where Athena writes, unless the workgroup decides that.")
    Optional<String> results = Optional.empty();

    Optional<String> workgroup(Target target) {
        return workgroup.or(() -> target.mirror().map(MirrorSettings::workgroup));
    }

    Optional<S3Folder> results(Target target) {
        return results.map(text ->
                        ValueParsers.typed("--results", text, address -> Target.stateFor(target.lake(), address)))
                .or(() -> target.mirror().map(MirrorSettings::results));
    }
}
