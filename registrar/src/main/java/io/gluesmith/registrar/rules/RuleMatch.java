package io.gluesmith.registrar.rules;

import io.gluesmith.core.model.lake.S3Folder;
import java.util.List;
import java.util.OptionalInt;

/** What the rules make of a key. Every reason names the key. */
public sealed interface RuleMatch {

    /**
     * The key belongs to a partition.
     *
     * @param rule the RecordID
     * @param elements the folders after the RecordID, split at the delimiters
     * @param values in the order of the table's partition keys
     */
    record Split(
            String searchPath,
            String rule,
            String database,
            String table,
            List<Element> elements,
            List<String> values,
            S3Folder location)
            implements RuleMatch {}

    /** A piece of a key, and the place among the values of the one that it went into. */
    record Element(String text, OptionalInt value) {}

    /** The key is a rule's, but the rule is broken or does not fit it. */
    record Misfit(String reason) implements RuleMatch {}

    /** The key is no rule's business. */
    record Ignored(Cause cause, String reason) implements RuleMatch {}

    enum Cause {
        OUTSIDE_SEARCH_PATHS,
        NO_TABLE_RECORD,
        HIDDEN
    }
}
