package io.gluesmith.core.aws.client;

import java.util.Optional;
import software.amazon.awssdk.arns.Arn;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.core.client.builder.SdkSyncClientBuilder;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.athena.AthenaClient;

/** Where a process gets its clients of AWS. */
public interface Connections extends AutoCloseable {
    /** Clients that act as the role, or without one as the caller. */
    AwsClients open(Region region, Optional<String> role);

    /** A new client each time, which acts as the role, or without one as the caller. */
    AthenaClient athena(Region region, Optional<String> role);

    /** Sets up a builder of any service's client, to act as the caller. */
    <B extends AwsClientBuilder<B, ?> & SdkSyncClientBuilder<B, ?>> B configure(B builder, Region region);

    /** Who is signed in. */
    Arn caller(Region region);

    /** Does ahead of time what makes a first call slow. It calls nothing. */
    default void warmUp() {}

    @Override
    default void close() {}
}
