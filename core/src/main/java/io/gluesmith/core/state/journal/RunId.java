package io.gluesmith.core.state.journal;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import io.gluesmith.core.model.text.Digest;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.UUID;

/** Names a run. Ids sort by the time at which their runs began. */
public record RunId(@JsonValue String text) implements Comparable<RunId> {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd-HHmmssSSS", Locale.ROOT).withZone(ZoneOffset.UTC);

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public RunId {}

    /** The same for the same time and seed. */
    public static RunId at(Instant started, String seed) {
        return new RunId(TIME.format(started) + "-" + Digest.of(seed).substring(0, 6));
    }

    public static RunId random(Instant started) {
        return at(started, UUID.randomUUID().toString());
    }

    @Override
    public int compareTo(RunId other) {
        return text.compareTo(other.text);
    }

    @Override
    public String toString() {
        return text;
    }
}
