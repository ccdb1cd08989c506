package io.gluesmith.cli;

import io.gluesmith.core.aws.client.AwsException;
import io.gluesmith.core.config.Configuration;
import io.gluesmith.core.config.Target;
import io.gluesmith.core.model.report.RefusedException;
import io.gluesmith.core.model.text.Words;
import io.gluesmith.jira.JiraSecret;
import io.gluesmith.jira.JiraSettings;
import io.gluesmith.probe.Probe;
import io.gluesmith.registrar.store.RegistrarSettings;
import io.gluesmith.registrar.store.RuleStore;
import io.gluesmith.statemachine.StackSettings;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sfn.SfnClient;
import software.amazon.awssdk.services.sfn.model.StateMachineDoesNotExistException;

/** Checks a configuration or a lake against AWS and Jira. Only a probe writes anything. */
@Command(
        name = "doctor",
        description = "Check the configuration against AWS and Jira, and say how to fix what is wrong.",
        footer = {
            "Examples:",
            "  gluesmith doctor --config gluesmith.yaml",
            "  gluesmith doctor --lake s3://example-cdc/postgres/ --database lake --probe s3://example-tmp/probe/"
        })
final class DoctorCommand implements Callable<Integer> {
    private final Terminal terminal;
    private final Aws aws;

    @Mixin
    final TargetOptions targetOptions = new TargetOptions();

    @Mixin
    final StackOption stack = new StackOption();

    @Mixin
    final ProbeOptions probe = new ProbeOptions();

    @Option(names = "--json", description = "Print the checks as JSON.")
    boolean json;

    DoctorCommand(Terminal terminal, Aws aws) {
        this.terminal = terminal;
        this.aws = aws;
    }

    @Override
    public Integer call() {
        return new ReportPrinter(terminal, json).reportingFailure(targetOptions.subject(List.of()), this::examine);
    }

    private int examine() {
        Checklist checks = new Checklist(terminal, json);
        boolean bare = targetOptions.lake.isPresent() || targetOptions.database.isPresent();
        boolean probesAlone =
                probe.folder.isPresent() && !targetOptions.given() && !Files.exists(targetOptions.config.path());
        Optional<Configuration> configuration =
                bare || probesAlone ? Optional.empty() : Optional.of(targetOptions.config.read());
        List<Target> targets = bare || targetOptions.environment.isPresent()
                ? List.of(targetOptions.resolve(aws))
                : configuration.map(Configuration::targets).orElse(List.of());
        Region region = targetOptions.region.isPresent() || targets.isEmpty()
                ? aws.region(targetOptions.region.or(() -> stack.region), "--region")
                : targets.get(0).region();
        Optional<Probe> planned = probe.plan(aws, region, targets);

        configuration.ifPresent(read -> checks.check(
                "Configuration",
                () -> targetOptions.config.path() + " has "
                        + Words.count(read.targets().size(), "target")));
        if (checks.check("Credentials", () -> aws.identity(region).toString())) {
            targets.forEach(target -> new TargetChecks(target, aws, () -> stack.region(aws), checks).run());
            configuration.ifPresent(read -> checkStack(read, checks));
            planned.ifPresent(each -> ProbeOptions.run(each, checks));
        }
        return checks.finish();
    }

    private void checkStack(Configuration configuration, Checklist checks) {
        Optional<JiraSettings> jira = configuration.find(JiraSettings.SECTION);
        if (jira.isPresent() || !configuration.autoSyncedTargets().isEmpty()) {
            checks.check("Workflow", () -> workflow(StackSettings.of(configuration)));
        }
        configuration
                .find(RegistrarSettings.SECTION)
                .ifPresent(registrar -> registrar
                        .hive()
                        .ifPresent(hive -> new HiveChecks(registrar, hive, checks)
                                .run(
                                        new RuleStore(aws.dynamo(stack.region(aws)), registrar),
                                        name -> aws.secret(stack.region(aws), name))));
        jira.ifPresent(settings -> new JiraChecks(
                        settings,
                        configuration.targets().stream()
                                .anyMatch(target -> target.sync().needsApproval()),
                        checks)
                .run(() -> secret(settings)));
    }

    private String workflow(StackSettings settings) {
        String arn = stack.stateMachineArn(aws, settings);
        try {
            aws.connections()
                    .configure(SfnClient.builder(), stack.region(aws))
                    .build()
                    .describeStateMachine(request -> request.stateMachineArn(arn));
            return arn;
        } catch (StateMachineDoesNotExistException e) {
            throw stack.notDeployed(aws);
        }
    }

    private JiraSecret secret(JiraSettings jira) {
        try {
            return JiraSecret.parse(aws.secret(stack.region(aws), jira.secret()));
        } catch (AwsException e) {
            throw e.code().equals("ResourceNotFoundException")
                    ? RefusedException.invalid(
                            "There is no secret %s in %s. Deploying creates it; then put the Jira token in it."
                                    .formatted(jira.secret(), stack.region(aws)))
                    : e;
        }
    }
}
