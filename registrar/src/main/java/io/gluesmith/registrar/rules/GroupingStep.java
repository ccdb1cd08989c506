package io.gluesmith.registrar.rules;

/** One entry of PartitionGroupingRules. */
sealed interface GroupingStep {

    /** How many elements of the key it passes. */
    int count();

    record Skip(int count) implements GroupingStep {}

    /** Makes one value. */
    record Join(int count, String separator) implements GroupingStep {}
}
