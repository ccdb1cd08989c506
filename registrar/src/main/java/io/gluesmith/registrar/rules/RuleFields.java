package io.gluesmith.registrar.rules;

import io.gluesmith.core.model.text.Words;
import java.util.List;
import java.util.Optional;

/**
 * The fields that may stand on a schema record, as defaults, or on a table record.
 *
 * @param order counted from 0; an empty list keeps the values as they come
 */
record RuleFields(
        Optional<List<String>> delimiters, Optional<List<GroupingStep>> steps, Optional<List<Integer>> order) {

    RuleFields over(RuleFields defaults) {
        return new RuleFields(
                delimiters.or(defaults::delimiters), steps.or(defaults::steps), order.or(defaults::order));
    }

    /** Why these fields make no rule. */
    Optional<String> flaw() {
        if (steps.isEmpty()) {
            return Optional.of("PartitionGroupingRules is on neither the table record nor its schema record");
        }
        long values =
                steps.get().stream().filter(GroupingStep.Join.class::isInstance).count();
        return order.filter(places -> !places.isEmpty() && places.size() != values)
                .map(places -> "PartitionMappingOrders orders %s, but PartitionGroupingRules makes %d"
                        .formatted(Words.count(places.size(), "value"), values));
    }
}
