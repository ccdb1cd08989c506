package io.gluesmith.repartition.advice;

import java.util.List;
import java.util.Optional;

/**
 * What is known of one table, and what to do with it.
 *
 * @param findings what is wrong with the proposed layout, if there is one
 * @param command for the proposed layout if it is sound, else for the recommended one, if a column can serve as its key
 * @param tooSmall whether the whole table is smaller than one file should be, so that no layout would help
 */
public record TableAdvice(
        String name,
        String location,
        TableMeasures measured,
        TableKind kind,
        String reason,
        PartitionSpan recommended,
        List<PartitionSizing.Choice> options,
        List<TimeColumnCandidate> candidates,
        List<LayoutProblem> findings,
        Optional<String> command,
        List<TableCaveat> notes,
        boolean tooSmall) {}
