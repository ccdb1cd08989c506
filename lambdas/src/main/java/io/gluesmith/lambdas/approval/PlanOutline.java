package io.gluesmith.lambdas.approval;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A schema's plan, as far as an approval binds it. Its JSON form is stored. */
public record PlanOutline(int version, Set<Effect> effects) {
    static final int VERSION = 1;

    public PlanOutline {
        effects = Set.copyOf(effects);
    }

    public static PlanOutline of(Collection<Effect> effects) {
        return new PlanOutline(VERSION, Set.copyOf(effects));
    }

    /**
     * The tables for which this plan does anything that the shown one did not, or that it no longer publishes. Work
     * that has been done since is no change, so a run that stopped halfway can be finished under its plan.
     */
    public List<String> tablesChangedSince(PlanOutline shown) {
        return Stream.concat(
                        effects.stream().filter(effect -> !shown.effects.contains(effect)),
                        shown.effects.stream()
                                .filter(effect -> effect.kind() == Effect.Kind.PUBLISH && !effects.contains(effect)))
                .map(Effect::table)
                .distinct()
                .sorted()
                .toList();
    }
}
