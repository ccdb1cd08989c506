package io.gluesmith.it.memory;

import io.gluesmith.core.aws.client.AwsClients;
import io.gluesmith.core.aws.client.Connections;
import java.lang.reflect.Proxy;
import java.util.Optional;
import software.amazon.awssdk.arns.Arn;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.core.client.builder.SdkSyncClientBuilder;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.athena.AthenaClient;
import software.amazon.awssdk.services.sfn.SfnClient;
import software.amazon.awssdk.services.sfn.SfnClientBuilder;

/** The same S3 and Glue for every region and role, and of other services at most Step Functions. */
record InMemoryConnections(AwsClients clients, Optional<SfnClient> stepFunctions) implements Connections {
    @Override
    public AwsClients open(Region region, Optional<String> role) {
        return clients;
    }

    @Override
    public Arn caller(Region region) {
        return Arn.fromString("arn:aws:iam::123456789012:user/tester");
    }

    @Override
    public AthenaClient athena(Region region, Optional<String> role) {
        throw new AssertionError("Athena is not in memory. Use a TestLake.");
    }

    @Override
    @SuppressWarnings("unchecked") // B is SfnClientBuilder.
    public <B extends AwsClientBuilder<B, ?> & SdkSyncClientBuilder<B, ?>> B configure(B builder, Region region) {
        if (builder instanceof SfnClientBuilder && stepFunctions.isPresent()) {
            // Its callers only build it.
            return (B) Proxy.newProxyInstance(
                    getClass().getClassLoader(),
                    new Class<?>[] {SfnClientBuilder.class},
                    (proxy, method, arguments) -> stepFunctions.get());
        }
        throw new AssertionError(builder.getClass().getSimpleName() + " has no service in memory. Use a TestLake.");
    }
}
