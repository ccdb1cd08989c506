package io.gluesmith.cli;

import io.gluesmith.core.config.Target;
import io.gluesmith.core.config.ValueParsers;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The option that says where the journal is kept. */
final class StateOption {
    @Option(
            names = "--state",
            paramLabel = "S3_URI",
            description = "Where the history is kept. Default: the target's, else _gluesmith/ in the lake.")
    Optional<String> folder = Optional.empty();

    Target applyTo(Target target) {
        return folder.map(text -> target.reachedWith("--state", text))
                .orElse(target)
                .with(
                        Optional.empty(),
                        Optional.empty(),
                        Optional.empty(),
                        folder.map(text -> ValueParsers.typed(
                                "--state", text, address -> Target.stateFor(target.lake(), address))));
    }
}
