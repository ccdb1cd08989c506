package io.gluesmith.it.memory;

import io.gluesmith.core.aws.client.AwsClients;
import io.gluesmith.core.aws.client.Connections;
import java.util.Optional;
import software.amazon.awssdk.arns.Arn;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.core.client.builder.SdkSyncClientBuilder;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.athena.AthenaClient;

/** The same S3 and Glue for every region and role, and no other service. */
record InMemoryConnections(AwsClients clients) implements Connections {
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
    public <B extends AwsClientBuilder<B, ?> & SdkSyncClientBuilder<B, ?>> B configure(B builder, Region region) {
        throw new AssertionError(builder.getClass().getSimpleName() + " has no service in memory. Use a TestLake.");
    }
}
