package io.gluesmith.registrar.register;

import io.gluesmith.core.config.Target;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.glue.GlueClient;

/** The clients of the registrar's own account and region, the way to a target's catalog, which may be elsewhere, and secrets by name. */
public record RegistrarClients(
        GlueClient glue,
        DynamoDbClient dynamo,
        Function<Target, GlueClient> glueOfTarget,
        UnaryOperator<String> secrets) {}
