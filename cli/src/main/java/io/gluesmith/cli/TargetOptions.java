package io.gluesmith.cli;

import io.gluesmith.core.config.Target;
import io.gluesmith.core.config.ValueParsers;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.report.RefusedException;
import io.gluesmith.core.model.report.RunSubject;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say which lake to work on: a target in the configuration, or just a lake and a database. */
final class TargetOptions {
    @Option(names = "--environment", paramLabel = "NAME", description = "The environment of a configured target.")
    Optional<String> environment = Optional.empty();

    @Option(
            names = "--region",
            paramLabel = "REGION",
            description = "The target's region. Default: its environment's only one, or with --lake the AWS profile's.")
    Optional<String> region = Optional.empty();

    @Mixin
    final ConfigOption config = new ConfigOption();

    @Option(
            names = "--lake",
            paramLabel = "S3_URI",
            description = "The folder that holds the schemas' folders. It needs no configuration.")
    Optional<String> lake = Optional.empty();

    @Option(names = "--database", paramLabel = "NAME", description = "With --lake, the Glue database of the tables.")
    Optional<String> database = Optional.empty();

    /** Whether any of them was given. */
    boolean given() {
        return Stream.of(environment, config.file, lake, database).anyMatch(Optional::isPresent);
    }

    Target resolve(Aws aws) {
        boolean configured = environment.isPresent() || config.file.isPresent();
        boolean bare = lake.isPresent() || database.isPresent();
        if (configured == bare || lake.isPresent() != database.isPresent()) {
            throw RefusedException.invalid(
                    "Give either --environment, for a target in gluesmith.yaml, or --lake and --database.");
        }
        if (configured) {
            Target target = config.read().target(environment, region);
            return config.file
                    .map(file -> target.reachedWith("--config", file.toString()))
                    .orElse(target);
        }
        S3Folder folder = ValueParsers.typed("--lake", lake.orElseThrow(), S3Folder::of);
        String name = ValueParsers.typed("--database", database.orElseThrow(), ValueParsers::database);
        return Target.of(aws.region(region, "--region"), folder, name);
    }

    /** What was asked for, for the report of a request that never resolved. */
    RunSubject subject(List<String> schemas) {
        return new RunSubject(environment, region, database, schemas);
    }
}
