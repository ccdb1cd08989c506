package io.gluesmith.registrar.register;

import io.gluesmith.registrar.catalog.AddPartitionResult;
import io.gluesmith.registrar.catalog.CatalogException;
import io.gluesmith.registrar.catalog.CatalogTable;
import io.gluesmith.registrar.catalog.DesiredPartition;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Registers one table's partitions. It remembers the table, and the partitions that it has seen, for a short while. */
final class TableWriter {
    private final CatalogTable table;
    private final ExpiringCache<Optional<CatalogTable.Found>> definition;
    private final Set<DesiredPartition> registered = new HashSet<>();

    TableWriter(CatalogTable table, Clock clock) {
        this.table = table;
        this.definition = new ExpiringCache<>(clock, () -> {
            registered.clear();
            return table.find();
        });
    }

    RegistrationResult register(List<TableClaim> claims) {
        Optional<CatalogTable.Found> found;
        try {
            found = definition.get(known ->
                    claims.stream().allMatch(claim -> place(claim, known).isPresent()));
        } catch (CatalogException e) {
            return failAll(claims, e.problem());
        }

        List<RegistrationFailure> failures = new ArrayList<>();
        Map<DesiredPartition, List<TableClaim>> wanted = new LinkedHashMap<>();
        for (TableClaim claim : claims) {
            Optional<DesiredPartition> placement = place(claim, found);
            if (placement.isEmpty()) {
                claim.objection(found.map(CatalogTable.Found::definition))
                        .ifPresent(reason -> failures.add(claim.failure(reason, found.isEmpty() && table.mayAppear())));
            } else if (!registered.contains(placement.get())) {
                wanted.computeIfAbsent(placement.get(), unused -> new ArrayList<>())
                        .add(claim);
            }
        }
        RegistrationResult refused = new RegistrationResult(0, failures);
        return wanted.isEmpty()
                ? refused
                : RegistrationResult.sum(List.of(refused, create(found.orElseThrow(), wanted)));
    }

    private RegistrationResult create(CatalogTable.Found found, Map<DesiredPartition, List<TableClaim>> wanted) {
        Map<DesiredPartition, AddPartitionResult> additions = found.add(wanted.keySet());
        List<RegistrationFailure> failures = new ArrayList<>();
        wanted.forEach((placement, claims) -> {
            if (additions.get(placement) instanceof AddPartitionResult.Problem problem) {
                failures.addAll(failAll(claims, problem).failures());
            } else {
                registered.add(placement);
            }
        });
        if (failures.stream().anyMatch(failure -> !failure.mayPass())) {
            // The table may have been dropped or changed since it was read.
            definition.forget();
        }
        return new RegistrationResult(
                Collections.frequency(additions.values(), AddPartitionResult.Done.CREATED), failures);
    }

    static RegistrationResult failAll(List<TableClaim> claims, AddPartitionResult.Problem problem) {
        return new RegistrationResult(
                0,
                claims.stream()
                        .map(claim -> claim.failure(
                                "Cannot register %s in %s. %s"
                                        .formatted(
                                                claim.object().uri(),
                                                claim.table().label(),
                                                problem.text()),
                                problem.mayPass()))
                        .toList());
    }

    private static Optional<DesiredPartition> place(TableClaim claim, Optional<CatalogTable.Found> found) {
        return found.map(CatalogTable.Found::definition).flatMap(claim::placeIn);
    }
}
