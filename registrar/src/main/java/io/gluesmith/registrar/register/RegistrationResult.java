package io.gluesmith.registrar.register;

import java.util.List;

/** What came of some objects: how many partitions are new, and which objects have none. */
record RegistrationResult(int created, List<RegistrationFailure> failures) {

    static RegistrationResult sum(List<RegistrationResult> results) {
        return new RegistrationResult(
                results.stream().mapToInt(RegistrationResult::created).sum(),
                results.stream().flatMap(result -> result.failures().stream()).toList());
    }
}
