package io.gluesmith.core.command.undo;

import static java.util.Comparator.naturalOrder;
import static java.util.function.Predicate.not;

import io.gluesmith.core.model.change.Change;
import io.gluesmith.core.model.change.ChangeStatus;
import io.gluesmith.core.model.change.TablePlan;
import io.gluesmith.core.model.finding.Finding;
import io.gluesmith.core.model.finding.FindingKind;
import io.gluesmith.core.model.finding.Findings;
import io.gluesmith.core.model.lake.Lineage;
import io.gluesmith.core.model.partition.Layout;
import io.gluesmith.core.model.table.PartitionDefinition;
import io.gluesmith.core.model.table.PublishedLayout;
import io.gluesmith.core.model.table.StorageDefinition;
import io.gluesmith.core.model.table.TableDefinition;
import io.gluesmith.core.model.text.Words;
import io.gluesmith.core.state.journal.RecordedRun;
import io.gluesmith.core.state.journal.RunId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Plans the reverse of what a run did to one table. A table's definition and its files depend on each other, so where
 * someone has changed either since, both are left alone: half an undo could hide rows. It does no I/O.
 */
final class UndoPlanner {
    private final RecordedRun.RecordedTable recorded;
    private final CurrentState present;
    private final List<String> obstacles = new ArrayList<>();
    private final List<String> losses = new ArrayList<>();

    /**
     * How things stand now.
     *
     * @param tables by name, those that exist of the tables and views that the run changed
     * @param files by key, those that exist at either end of the run's moves
     * @param laterSync a sync that has changed the table since, and is not undone
     */
    record CurrentState(
            Map<String, TableDefinition> tables,
            Map<String, Lineage> files,
            Map<String, Map<List<String>, PartitionDefinition>> partitions,
            Optional<RunId> laterSync) {}

    record UndoPlan(TablePlan plan, Findings findings) {}

    private UndoPlanner(RecordedRun.RecordedTable recorded, CurrentState present) {
        this.recorded = recorded;
        this.present = present;
    }

    static UndoPlan plan(RecordedRun.RecordedTable recorded, CurrentState present) {
        return new UndoPlanner(recorded, present).plan();
    }

    private UndoPlan plan() {
        List<Change> catalog = catalogChanges();
        List<Change.MoveFile> moves = movesBack();
        if (!obstacles.isEmpty()) {
            String more = obstacles.size() > 1
                    ? " That is the first of " + Words.count(obstacles.size(), "such change") + "."
                    : "";
            return planOf(
                    List.of(), List.of(obstacles.get(0) + more + " The table and its files are left as they are."));
        }
        // A restored table that reads a file at its old key needs it there from its first moment.
        Optional<Layout> restored = originals().values().stream()
                .flatMap(Optional::stream)
                .filter(table -> table.location().isPresent())
                .findFirst()
                .flatMap(PublishedLayout::of);
        Stream<Change> copies = moves.stream()
                .filter(move -> restored.filter(layout -> layout.covers(pathOf(move.to()))
                                && !layout.covers(pathOf(move.file().key())))
                        .isPresent())
                .map(Change.CopyFile::new);
        List<Change> changes = Stream.of(copies, catalog.stream(), moves.stream())
                .<Change>flatMap(part -> part)
                .toList();
        String lost = "Cannot put back " + Words.count(losses.size(), "file") + ", since moved or deleted: "
                + Words.choices(losses) + ".";
        return planOf(changes, losses.isEmpty() ? List.of() : List.of(lost));
    }

    private UndoPlan planOf(List<Change> changes, List<String> conflicts) {
        Stream<Finding> findings = conflicts.stream().map(FindingKind.UNDO_BLOCKED::conflict);
        return new UndoPlan(
                new TablePlan(recorded.name(), recorded.location(), changes), Findings.of(findings.toList()));
    }

    /** By name, each definition as it was before the run. */
    private Map<String, Optional<TableDefinition>> originals() {
        Map<String, Optional<TableDefinition>> originals = new LinkedHashMap<>();
        for (Change change : recorded.changes().keySet()) {
            if (change instanceof Change.PutTable put) {
                originals.putIfAbsent(put.table(), put.before());
            }
        }
        return originals;
    }

    private List<Change> newestFirst() {
        List<Change> changes = new ArrayList<>(recorded.changes().keySet());
        Collections.reverse(changes);
        return changes;
    }

    /** Walks back from the tables as they are. A change that never happened, or is undone already, does not fit, and is passed over. */
    private List<Change> catalogChanges() {
        List<Change> changes = new ArrayList<>();
        Map<String, TableDefinition> tables = new HashMap<>(present.tables());
        Function<String, Optional<TableDefinition>> walked = name -> Optional.ofNullable(tables.get(name));
        for (Change change : newestFirst()) {
            if (change instanceof Change.PutTable put && put.after().equals(walked.apply(put.table()))) {
                changes.add(new Change.PutTable(
                        put.after(), put.before(), List.of(), DefinitionDiff.describe(put.after(), put.before())));
                tables.compute(put.table(), (name, table) -> put.before().orElse(null));
            } else if (change instanceof Change.PutPartitions put) {
                reverse(put).ifPresent(changes::add);
            }
        }
        Optional<String> altered = originals().entrySet().stream()
                .filter(original -> !original.getValue().equals(walked.apply(original.getKey())))
                .map(Map.Entry::getKey)
                .findFirst();
        if (altered.isPresent()) {
            obstacles.add(present.laterSync()
                    .map(UndoPlanner::changedBy)
                    .orElse("Someone has %s %s since."
                            .formatted(
                                    tables.containsKey(altered.get()) ? "changed" : "dropped",
                                    altered.get().equals(recorded.name()) ? "the table" : altered.get())));
        } else if (!changes.isEmpty()) {
            // Even where it left the definition alone, the later run relies on it.
            present.laterSync().map(UndoPlanner::changedBy).ifPresent(obstacles::add);
        }
        // Dropping a table drops its partitions.
        changes.removeIf(change -> change instanceof Change.PutPartitions put && !tables.containsKey(put.table()));
        return changes;
    }

    private static String changedBy(RunId run) {
        return "Run " + run + " has changed the table since. Undo that one first.";
    }

    private Optional<Change> reverse(Change.PutPartitions put) {
        List<Change.PutPartitions.Partition> untouched = new ArrayList<>();
        for (Change.PutPartitions.Partition partition : put.partitions()) {
            Optional<StorageDefinition> now = Optional.ofNullable(present.partitions()
                            .getOrDefault(put.table(), Map.of())
                            .get(partition.values()))
                    .map(PartitionDefinition::storage);
            if (now.equals(put.after().map(storage -> storage.at(partition.location())))) {
                untouched.add(partition);
            } else if (now.isPresent() && !now.equals(put.before().map(storage -> storage.at(partition.location())))) {
                obstacles.add("Someone has changed the partition " + partition.values() + " since.");
            }
        }
        return untouched.isEmpty()
                ? Optional.empty()
                : Optional.of(new Change.PutPartitions(put.table(), put.after(), put.before(), untouched));
    }

    private List<Change.MoveFile> movesBack() {
        Map<Change.MoveFile, ChangeStatus> moves = new LinkedHashMap<>();
        recorded.changes().forEach((change, status) -> {
            if (change instanceof Change.OfFile file) {
                moves.merge(file.move(), status, BinaryOperator.maxBy(naturalOrder()));
            }
        });
        Map<String, Change.MoveFile> byDestination = new LinkedHashMap<>();
        moves.forEach((move, status) -> moveBack(move, status).ifPresent(back -> {
            Change.MoveFile rival = byDestination.putIfAbsent(back.to(), back);
            if (rival != null && !rival.equals(back)) {
                obstacles.add("DMS wrote " + pathOf(back.to())
                        + " again during the run, and only one file can have that name.");
            }
        }));
        return List.copyOf(byDestination.values());
    }

    private Optional<Change.MoveFile> moveBack(Change.MoveFile move, ChangeStatus status) {
        Optional<Lineage> there = Optional.ofNullable(present.files().get(move.to()));
        Optional<Lineage> home =
                Optional.ofNullable(present.files().get(move.file().key()));
        Predicate<Lineage> isTheFile = found -> found.holds(move.file(), move.origin());
        if (there.filter(isTheFile).isEmpty()) {
            boolean missing =
                    status == ChangeStatus.APPLIED && home.filter(isTheFile).isEmpty();
            if (missing && there.isPresent()) {
                obstacles.add("Someone has overwritten " + pathOf(move.to()) + " since.");
            } else if (missing) {
                losses.add(pathOf(move.to()));
            }
            return Optional.empty();
        }
        if (home.filter(not(isTheFile)).isPresent()) {
            obstacles.add("%s cannot go back, because another file is now at %s."
                    .formatted(pathOf(move.to()), pathOf(move.file().key())));
        } else if (there.get().archived()) {
            obstacles.add(pathOf(move.to()) + " has been archived since, and cannot be copied.");
        }
        return Optional.of(new Change.MoveFile(
                there.get().file(), there.get().origin(), move.file().key()));
    }

    private String pathOf(String key) {
        return recorded.location().pathOf(key);
    }
}
