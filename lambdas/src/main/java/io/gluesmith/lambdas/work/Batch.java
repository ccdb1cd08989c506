package io.gluesmith.lambdas.work;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.gluesmith.core.command.sync.Round;
import io.gluesmith.core.command.sync.TableProgress;
import io.gluesmith.core.model.text.Json;
import io.gluesmith.core.state.folder.StateProblem;
import io.gluesmith.lambdas.approval.Effect;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How far a batch of tables has come, as it is stored between calls.
 * @param effects what a plan for approval would do to these tables
 * @param setbacks as in {@link Round}; none where release 0.2.0 stored it
 */
public record Batch(
        int version,
        List<TableProgress> tables,
        Optional<StateProblem> stateProblem,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Set<Effect> effects,
        int setbacks) {
    private static final int VERSION = 2;

    private record Versioned(Optional<Integer> version) {}

    public static Batch of(List<TableProgress> tables) {
        return new Batch(VERSION, tables, Optional.empty(), Set.of(), 0);
    }

    /** Reads a batch of this version or an earlier one. */
    static Batch read(String address, byte[] json) {
        int version = Json.read(json, Versioned.class).version().orElse(1);
        if (version > VERSION) {
            throw new IllegalStateException("Cannot go on because a later Gluesmith wrote " + address
                    + ". Deploy that version again, or start a new execution.");
        }
        return version == 1 ? Json.read(json, FormatOneBatch.class).migrated() : Json.read(json, Batch.class);
    }

    public Batch with(List<TableProgress> progress, Optional<StateProblem> problem) {
        return new Batch(version, progress, StateProblem.worst(Stream.of(stateProblem, problem)), effects, setbacks);
    }

    public Batch with(Set<Effect> planned) {
        return new Batch(version, tables, stateProblem, Set.copyOf(planned), setbacks);
    }

    public Batch withSetbacks(int count) {
        return new Batch(version, tables, stateProblem, effects, count);
    }

    public boolean hasChanged() {
        return tables.stream().anyMatch(table -> table.applied().changed());
    }
}
