package io.gluesmith.cli;

import io.gluesmith.registrar.register.Registrar;
import io.gluesmith.registrar.register.RegistrarClients;
import io.gluesmith.registrar.store.RegistrarSettings;
import io.gluesmith.registrar.store.RuleStore;
import java.time.Clock;
import java.util.Optional;
import picocli.CommandLine.Mixin;
import software.amazon.awssdk.services.glue.GlueClient;

/** The options that say where the key rules are kept. */
final class RegistrarOptions {

    @Mixin
    final ConfigOption config = new ConfigOption();

    @Mixin
    final StackOption stack = new StackOption();

    RegistrarSettings settings() {
        return config.read().require(RegistrarSettings.SECTION);
    }

    RuleStore store(Aws aws) {
        RegistrarSettings settings = settings();
        return new RuleStore(aws.dynamo(stack.region(aws)), settings);
    }

    Registrar registrar(Aws aws) {
        GlueClient glue =
                aws.connections().open(stack.region(aws), Optional.empty()).glue();
        return new Registrar(
                config.read(),
                new RegistrarClients(
                        glue,
                        aws.dynamo(stack.region(aws)),
                        target -> aws.clients(target).glue(),
                        name -> aws.secret(stack.region(aws), name)),
                Clock.systemUTC());
    }
}
