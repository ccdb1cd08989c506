package io.gluesmith.lambdas.partitions;

import io.gluesmith.lambdas.runtime.Invocation;
import io.gluesmith.lambdas.runtime.JsonHandler;
import io.gluesmith.registrar.events.SqsBatch;
import io.gluesmith.registrar.register.Registrar;
import io.gluesmith.registrar.register.RegistrarClients;
import io.gluesmith.registrar.register.RegistrationListener;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/** The function behind the queue of S3 events. */
public final class RegisterPartitions extends JsonHandler<SqsBatch, SqsBatch.Reply> {

    private @Nullable Registrar registrar;

    public RegisterPartitions() {
        super(SqsBatch.class);
    }

    @Override
    protected SqsBatch.Reply handle(SqsBatch batch, Invocation call) {
        if (registrar == null) {
            RegistrarClients accounts = new RegistrarClients(
                    deployment.glue(),
                    deployment.dynamo(),
                    target -> deployment.clients(target).glue(),
                    deployment::secret);
            registrar = new Registrar(deployment.configuration(), accounts, Clock.systemUTC());
        }
        return batch.deliverTo(
                registrar, new RegistrationListener(call.log()::info, call.log()::error, call::outOfTime));
    }
}
