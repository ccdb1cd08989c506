package io.gluesmith.core.model.report;

import static java.util.stream.Collectors.joining;

import io.gluesmith.core.model.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a run was asked to work on. A part that the request lacked, or that never resolved, is absent. */
public record RunSubject(
        Optional<String> environment, Optional<String> region, Optional<String> database, List<String> schemas) {
    public static final RunSubject UNKNOWN =
            new RunSubject(Optional.empty(), Optional.empty(), Optional.empty(), List.of());

    /** "partner_data in prod ap-south-1". */
    public String describe() {
        String what = schemas.size() == 1 ? schemas.get(0) : Words.count(schemas.size(), "schema");
        String where = Stream.concat(environment.stream(), region.stream()).collect(joining(" "));
        return where.isEmpty() ? what : what + " in " + where;
    }
}
