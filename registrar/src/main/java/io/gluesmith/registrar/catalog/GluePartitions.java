package io.gluesmith.registrar.catalog;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toMap;

import io.gluesmith.core.aws.client.AwsException;
import io.gluesmith.core.aws.client.Parallel;
import io.gluesmith.core.aws.glue.StoredTable;
import io.gluesmith.core.aws.glue.TablePartitions;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.partition.PartitionFolders;
import io.gluesmith.core.model.table.PartitionDefinition;
import io.gluesmith.core.model.table.PublishedLayout;
import io.gluesmith.core.model.table.TableDefinition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Adds partitions to one of Glue's tables. */
record GluePartitions(StoredTable stored, TablePartitions partitions) implements CatalogTable.Found {
    private static final Set<String> BAD_ITEM = Set.of("InvalidInputException", "ValidationException");

    @Override
    public TableDefinition definition() {
        return stored.definition();
    }

    @Override
    public Map<DesiredPartition, AddPartitionResult> add(Collection<DesiredPartition> placements) {
        Map<DesiredPartition, AddPartitionResult> results = new HashMap<>();
        try {
            if (PublishedLayout.patternOf(Optional.of(definition())).isPresent()) {
                results.putAll(existing(List.copyOf(placements)));
                results.putAll(nested(
                        placements.stream().filter(not(results::containsKey)).toList()));
            }
        } catch (AwsException e) {
            placements.forEach(placement -> results.putIfAbsent(placement, AddPartitionResult.Problem.of(e)));
        }
        // Glue's errors name a partition by its values, so two folders with the same ones go in different calls.
        Map<List<String>, DesiredPartition> firsts = new LinkedHashMap<>();
        List<DesiredPartition> rivals = new ArrayList<>();
        for (DesiredPartition placement : placements) {
            if (!results.containsKey(placement) && firsts.putIfAbsent(placement.values(), placement) != null) {
                rivals.add(placement);
            }
        }
        Parallel.chunks(List.copyOf(firsts.values()), TablePartitions.PER_CALL).forEach(chunk -> send(chunk, results));
        rivals.forEach(rival -> send(List.of(rival), results));
        return results;
    }

    /** A pattern's value with a slash can put one folder within another. Only the outer may be a partition, or rows would appear twice. */
    private Map<DesiredPartition, AddPartitionResult> nested(List<DesiredPartition> fresh) {
        Map<DesiredPartition, AddPartitionResult> results = new HashMap<>();
        PartitionFolders folders = new PartitionFolders(
                fresh.isEmpty()
                        ? Stream.empty()
                        : partitions
                                .all()
                                .flatMap(partition -> partition.location().stream())
                                .map(S3Folder::uri));
        for (DesiredPartition placement :
                fresh.stream().sorted(comparing(each -> each.location().uri())).toList()) {
            String folder = placement.location().uri();
            Optional<String> inner = folders.within(folder);
            if (folders.around(folder).findAny().isPresent()) {
                results.put(placement, AddPartitionResult.Done.EXISTED);
            } else if (inner.isPresent()) {
                results.put(
                        placement,
                        new AddPartitionResult.Problem(
                                "Its folder holds the partition at " + inner.get()
                                        + ", whose rows would then appear twice. Run gluesmith sync, which replaces that one.",
                                false));
            } else {
                folders.add(folder);
            }
        }
        return results;
    }

    private void send(List<DesiredPartition> placements, Map<DesiredPartition, AddPartitionResult> results) {
        try {
            results.putAll(create(placements));
        } catch (AwsException e) {
            // Glue refuses a whole call for one item that breaks a limit of its API.
            if (placements.size() > 1 && BAD_ITEM.contains(e.code())) {
                placements.forEach(placement -> send(List.of(placement), results));
            } else {
                placements.forEach(placement -> results.put(placement, AddPartitionResult.Problem.of(e)));
            }
        }
    }

    private Map<DesiredPartition, AddPartitionResult> create(List<DesiredPartition> placements) {
        List<PartitionDefinition> inputs = placements.stream()
                .map(placement -> PartitionDefinition.of(definition(), placement.values(), placement.location()))
                .toList();
        Map<List<String>, TablePartitions.Rejection> errors = partitions.tryCreate(stored, inputs).stream()
                .collect(toMap(TablePartitions.Rejection::values, error -> error, (first, again) -> first));
        Map<DesiredPartition, AddPartitionResult> results = new HashMap<>();
        List<DesiredPartition> found = new ArrayList<>();
        for (DesiredPartition placement : placements) {
            TablePartitions.Rejection error = errors.get(placement.values());
            if (error == null) {
                results.put(placement, AddPartitionResult.Done.CREATED);
            } else if (error.existsAlready()) {
                found.add(placement);
                results.put(
                        placement,
                        new AddPartitionResult.Problem(
                                "Glue says that its partition exists, but did not show it.", true));
            } else {
                results.put(
                        placement,
                        AddPartitionResult.Problem.of(AwsException.ofItem("Glue", error.code(), error.message())));
            }
        }
        results.putAll(existing(found));
        return results;
    }

    private Map<DesiredPartition, AddPartitionResult> existing(List<DesiredPartition> placements) {
        Map<List<String>, String> locations =
                partitions
                        .withValues(placements.stream()
                                .map(DesiredPartition::values)
                                .distinct()
                                .toList())
                        .stream()
                        .collect(toMap(
                                PartitionDefinition::values,
                                partition ->
                                        partition.location().map(S3Folder::uri).orElse("nothing"),
                                (first, again) -> first));
        return placements.stream()
                .filter(placement -> locations.containsKey(placement.values()))
                .collect(toMap(
                        placement -> placement,
                        placement -> AddPartitionResult.ofExisting(
                                placement, requireNonNull(locations.get(placement.values())))));
    }
}
