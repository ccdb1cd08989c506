package io.gluesmith.lambdas.runtime;

import static java.util.Objects.requireNonNull;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import io.gluesmith.core.aws.client.AwsException;
import io.gluesmith.core.aws.client.Connections;
import io.gluesmith.core.model.text.Json;
import io.gluesmith.jira.JiraException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import software.amazon.awssdk.core.exception.SdkException;

/** A function from one record to another. */
public abstract class JsonHandler<I, O> implements RequestStreamHandler {
    protected final Deployment deployment = new Deployment();
    private final Class<I> inputType;

    protected JsonHandler(Class<I> inputType) {
        this.inputType = inputType;
    }

    /** Replaces the connections to AWS, before the first call. Lambda itself can pass a constructor nothing. */
    public final void use(Connections connections) {
        deployment.use(connections);
    }

    protected abstract O handle(I input, Invocation call);

    @Override
    public final void handleRequest(InputStream input, OutputStream output, Context context) throws IOException {
        Invocation call = new Invocation(context);
        deployment.serve(call);
        try {
            Json.MAPPER.writeValue(output, handle(Json.read(input.readAllBytes(), inputType), call));
        } catch (SdkException e) {
            throw failure(AwsException.of(e), call);
        } catch (AwsException e) {
            throw failure(e, call);
        } catch (JiraException e) {
            String cause = requireNonNull(e.getMessage());
            call.log().error(cause);
            throw e.retryable() ? new TransientFailure(cause, e) : e;
        }
    }

    private static RuntimeException failure(AwsException error, Invocation call) {
        call.log().error(error.reason());
        return error.isTransient()
                ? new TransientFailure(error.reason(), error)
                : new IllegalStateException(error.reason(), error);
    }
}
