package io.gluesmith.infra;

import io.gluesmith.core.config.Configuration;
import io.gluesmith.core.config.ConfigurationException;
import io.gluesmith.core.config.Target;
import io.gluesmith.core.model.text.Words;
import io.gluesmith.statemachine.StackSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import software.amazon.awscdk.Aws;
import software.amazon.awscdk.CfnParameter;
import software.amazon.awscdk.Environment;
import software.amazon.awscdk.Stack;
import software.amazon.awscdk.StackProps;
import software.amazon.awscdk.services.iam.AccountPrincipal;
import software.amazon.awscdk.services.iam.IPrincipal;
import software.amazon.awscdk.services.iam.Role;
import software.amazon.awscdk.services.iam.ServicePrincipal;
import software.constructs.Construct;

/** The roles that the configuration names in another account. Only the mover's function may assume the mover's. */
final class AccountStack extends Stack {
    private final Map<String, Role> roles = new HashMap<>();

    AccountStack(Construct scope, Configuration configuration, String account) {
        super(
                scope,
                "GluesmithAccess",
                StackProps.builder()
                        .stackName(StackSettings.of(configuration).name() + "Access")
                        .description("Lets Gluesmith, in another account, work on this account's lake.")
                        .env(Environment.builder().account(account).build())
                        .build());
        StackPolicies.apply(this, StackSettings.of(configuration));
        List<Target> targets = configuration.targets().stream()
                .filter(target -> target.access().account().equals(Optional.of(account)))
                .toList();
        if (targets.isEmpty()) {
            List<String> accounts = configuration.targets().stream()
                    .flatMap(target -> target.access().account().stream())
                    .distinct()
                    .toList();
            throw new ConfigurationException("No target has a role in account " + account + ". The accounts are: "
                    + Words.choices(accounts) + ".");
        }
        String home = CfnParameter.Builder.create(this, "GluesmithAccount")
                .description("The account that the Gluesmith stack is deployed in.")
                .allowedPattern("[0-9]{12}")
                .build()
                .getValueAsString();
        for (Target target : targets) {
            Target.Access access = target.access();
            TargetGrants grants = new TargetGrants(target, access.crawlerRole());
            for (FunctionAccess duty : Stream.<FunctionAccess>concat(
                            Stream.of(WorkflowFunction.values()), Stream.of(WatcherFunction.values()))
                    .toList()) {
                duty.roleIn(target)
                        .map(arn -> role(arn, functions(home, duty.rolePath())))
                        .ifPresent(role -> duty.needs(grants).forEach(grant -> grant.giveTo(role)));
            }
            if (target.registersPartitions()) {
                Role role = role(access.role().orElseThrow(), functions(home, Functions.ROLE_PATH));
                RegistrarGrants.onCatalogOf(target).forEach(grant -> grant.giveTo(role));
            }
            access.crawlerRole()
                    .map(arn -> role(arn, new ServicePrincipal("glue.amazonaws.com")))
                    .ifPresent(role -> grants.crawl().forEach(grant -> grant.giveTo(role)));
        }
        NagExceptions.acceptPrefixes(this);
    }

    private static IPrincipal functions(String account, String rolePath) {
        String roles = "arn:" + Aws.PARTITION + ":iam::" + account + ":role" + rolePath + "*";
        return new AccountPrincipal(account).withConditions(Map.of("ArnLike", Map.of("aws:PrincipalArn", roles)));
    }

    private Role role(String arn, IPrincipal trusted) {
        String name = arn.substring(arn.lastIndexOf('/') + 1);
        return roles.computeIfAbsent(
                arn,
                unused -> Role.Builder.create(this, name)
                        .roleName(name)
                        .path(arn.substring(arn.indexOf('/'), arn.lastIndexOf('/') + 1))
                        .assumedBy(trusted)
                        .build());
    }
}
