package io.gluesmith.repartition.advice;

import io.gluesmith.core.model.text.Words;

/** Whether a table is read by ranges of dates or whole, as far as its files tell. */
record TableClassification(TableKind kind, String reason) {
    static TableClassification of(TableMeasures measures, double updateShare) {
        long yearly = 365 * measures.dailyBytes();
        if (yearly == 0) {
            return new TableClassification(TableKind.DIMENSION, "it has had no changes since its full load");
        }
        if (updateShare > 0.5) {
            return new TableClassification(
                    TableKind.DIMENSION,
                    "at least " + Math.round(updateShare * 100) + "% of its recent changes are updates or deletes");
        }
        String pace = "a year at this pace adds " + Words.bytes(yearly) + " to its " + Words.bytes(measures.bytes());
        return yearly * 4 < measures.bytes()
                ? new TableClassification(TableKind.DIMENSION, "it grows slowly: " + pace)
                : new TableClassification(TableKind.FACT, "it grows fast: " + pace);
    }

    /** A dimension is left whole until it outgrows one bucket. */
    PartitionSpan grain(TableMeasures measures, PartitionSizing sizing) {
        if (kind == TableKind.FACT) {
            return sizing.recommended();
        }
        return measures.bytes() > PartitionSizing.BUCKET_BYTES ? PartitionSpan.YEAR : PartitionSpan.NONE;
    }
}
