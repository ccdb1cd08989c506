package io.gluesmith.core.command.sync;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import java.util.stream.Stream;

/** What set off a run that no person asked for. */
public enum Trigger {
    EVENT,
    SCHEDULE;

    /**
     * Reads a trigger that someone typed.
     *
     * @throws IllegalArgumentException listing the triggers
     */
    @JsonCreator
    public static Trigger of(String text) {
        return Stream.of(values())
                .filter(trigger -> trigger.label().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("use event or schedule, or leave it out"));
    }

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
