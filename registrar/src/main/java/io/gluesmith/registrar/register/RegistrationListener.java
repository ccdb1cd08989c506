package io.gluesmith.registrar.register;

import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Whoever runs a registration: it hears what happens, and says when to stop. */
public record RegistrationListener(Consumer<String> onInfo, Consumer<String> onError, BooleanSupplier outOfTime) {

    public void info(String message) {
        onInfo.accept(message);
    }

    public void error(String message) {
        onError.accept(message);
    }
}
