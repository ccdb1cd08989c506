package io.gluesmith.cli;

import io.gluesmith.core.model.report.RefusedException;
import io.gluesmith.statemachine.StackSettings;
import java.util.Optional;
import picocli.CommandLine.Option;
import software.amazon.awssdk.arns.Arn;
import software.amazon.awssdk.regions.Region;

/** The option that says where the stack is deployed, which need not be where a lake is. */
final class StackOption {
    @Option(
            names = "--stack-region",
            paramLabel = "REGION",
            description = "Where Gluesmith is deployed. Default: the AWS profile's region.")
    Optional<String> region = Optional.empty();

    Region region(Aws aws) {
        return aws.region(region, "--stack-region");
    }

    String stateMachineArn(Aws aws, StackSettings stack) {
        Region home = region(aws);
        Arn caller = aws.identity(home);
        return String.join(
                ":",
                "arn",
                caller.partition(),
                "states",
                home.id(),
                caller.accountId().orElseThrow(),
                "stateMachine",
                stack.stateMachine());
    }

    RefusedException notDeployed(Aws aws) {
        return RefusedException.invalid("Gluesmith is not deployed in this account in " + region(aws)
                + ". Run npx aws-cdk deploy in infra/, or give --stack-region.");
    }
}
