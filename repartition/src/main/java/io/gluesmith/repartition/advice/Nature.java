package io.gluesmith.repartition.advice;

import io.gluesmith.core.model.text.Words;

/** Whether a table is read by ranges of dates or whole, as far as its files tell. */
record Nature(Kind kind, String reason) {
    static Nature of(Measures measures, double updateShare) {
        long yearly = 365 * measures.dailyBytes();
        if (yearly == 0) {
            return new Nature(Kind.DIMENSION, "it has had no changes since its full load");
        }
        if (updateShare > 0.5) {
            return new Nature(
                    Kind.DIMENSION,
                    "at least " + Math.round(updateShare * 100) + "% of its recent changes are updates or deletes");
        }
        String pace = "a year at this pace adds " + Words.bytes(yearly) + " to its " + Words.bytes(measures.bytes());
        return yearly * 4 < measures.bytes()
                ? new Nature(Kind.DIMENSION, "it grows slowly: " + pace)
                : new Nature(Kind.FACT, "it grows fast: " + pace);
    }

    /** A dimension is left whole until it outgrows one bucket. */
    Grain grain(Measures measures, Sizing sizing) {
        if (kind == Kind.FACT) {
            return sizing.recommended();
        }
        return measures.bytes() > Sizing.BUCKET_BYTES ? Grain.YEAR : Grain.NONE;
    }
}
