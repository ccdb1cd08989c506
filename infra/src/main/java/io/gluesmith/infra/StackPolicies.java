package io.gluesmith.infra;

import io.gluesmith.statemachine.StackSettings;
import software.amazon.awscdk.Stack;
import software.amazon.awscdk.Tags;
import software.amazon.awscdk.services.iam.ManagedPolicy;
import software.amazon.awscdk.services.iam.PermissionsBoundary;

/** Applies the stack section of the configuration to everything in a stack. */
final class StackPolicies {
    private StackPolicies() {}

    static void apply(Stack stack, StackSettings settings) {
        settings.tags().forEach((key, value) -> {
            stack.addStackTag(key, value);
            Tags.of(stack).add(key, value);
        });
        settings.permissionsBoundary()
                .ifPresent(policy -> PermissionsBoundary.of(stack)
                        .apply(
                                policy.startsWith("arn:")
                                        ? ManagedPolicy.fromManagedPolicyArn(stack, "Boundary", policy)
                                        : ManagedPolicy.fromManagedPolicyName(stack, "Boundary", policy)));
    }
}
