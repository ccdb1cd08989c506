package io.gluesmith.it.memory;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.SdkRequest;
import software.amazon.awssdk.services.glue.model.GlueException;
import software.amazon.awssdk.services.glue.model.GlueRequest;

/** One call of an SDK client, which can be sent at any time, more than once, or never. */
public record Call(Object service, Method method, List<Object> arguments) {
    /** A client that hands each call to the network, which returns or throws what the caller is to see. */
    public static <C> C through(Class<C> type, C service, Function<Call, Object> network) {
        InvocationHandler handler = (proxy, method, arguments) -> arguments != null
                        && arguments[0] instanceof SdkRequest
                        && !method.getName().endsWith("Paginator")
                ? network.apply(new Call(service, method, List.of(arguments)))
                : InvocationHandler.invokeDefault(proxy, method, arguments);
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }

    public SdkRequest request() {
        return (SdkRequest) arguments.get(0);
    }

    /** Such as CopyObject. */
    public String operation() {
        String name = request().getClass().getSimpleName();
        return name.substring(0, name.length() - "Request".length());
    }

    public boolean writes() {
        return isWrite(operation());
    }

    public static boolean isWrite(String operation) {
        return !operation.matches("(Get|Head|List|BatchGet).*");
    }

    /** The key that it reads or writes, or the prefix that it lists. Empty for Glue. */
    public String key() {
        return request()
                .getValueForField("Key", String.class)
                .or(() -> request().getValueForField("DestinationKey", String.class))
                .or(() -> request().getValueForField("Prefix", String.class))
                .orElse("");
    }

    /** How long the SDK goes on trying, where the call sets that itself. */
    public Optional<Duration> timeout() {
        return request().overrideConfiguration().flatMap(call -> call.apiCallTimeout());
    }

    /** What the SDK throws when this call's service answers with an error. */
    public AwsServiceException error(int status, String code) {
        if (!(request() instanceof GlueRequest)) {
            return InMemoryS3.error(status, code);
        }
        return GlueException.builder()
                .statusCode(status)
                .awsErrorDetails(AwsErrorDetails.builder()
                        .serviceName("Glue")
                        .errorCode(code)
                        .errorMessage(code)
                        .build())
                .build();
    }

    public Object send() {
        return sendTo(service);
    }

    public Object sendTo(Object other) {
        try {
            return method.invoke(other, arguments.toArray());
        } catch (InvocationTargetException e) {
            throw (RuntimeException) e.getCause();
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
