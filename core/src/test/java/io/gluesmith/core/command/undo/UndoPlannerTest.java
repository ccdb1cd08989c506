package io.gluesmith.core.command.undo;

import static io.gluesmith.core.model.lake.Lakes.USERS;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.model.change.Change;
import io.gluesmith.core.model.change.ChangeStatus;
import io.gluesmith.core.model.finding.Findings;
import io.gluesmith.core.model.lake.FileVersion;
import io.gluesmith.core.model.lake.Lakes;
import io.gluesmith.core.model.lake.Lineage;
import io.gluesmith.core.model.table.TableDefinition;
import io.gluesmith.core.state.journal.RecordedRun;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class UndoPlannerTest {
    private static final FileVersion LOAD = new FileVersion(USERS.key("LOAD00000001.parquet"), "a", 9, Lakes.LOADED);
    private static final FileVersion COPY =
            new FileVersion(USERS.key("2023/02/20/LOAD00000001.parquet"), "b", 9, Lakes.LOADED.plusSeconds(60));
    private static final Lineage MOVED = new Lineage(COPY, LOAD, false);
    private static final TableDefinition TABLE = TableDefinition.blank("t", USERS);

    @Test
    void theTableIsDroppedBeforeItsFileGoesBack() {
        UndoPlanner.UndoPlan undo = undo(ChangeStatus.APPLIED, Optional.of(TABLE), MOVED);

        assertThat(undo.plan().changes())
                .containsExactly(
                        new Change.PutTable(
                                Optional.of(TABLE), Optional.empty(), List.of(), List.of("dropped the table")),
                        new Change.MoveFile(COPY, LOAD, LOAD.key()));
        assertThat(undo.findings()).isEqualTo(Findings.NONE);
    }

    @Test
    void anEditedTableKeepsItsFilesToo() {
        UndoPlanner.UndoPlan undo =
                undo(ChangeStatus.APPLIED, Optional.of(TABLE.withParameters(Map.of("team", "risk"))), MOVED);

        assertThat(undo.plan().changes()).isEmpty();
        assertThat(undo.findings().conflicts())
                .containsExactly("Someone has changed the table since. The table and its files are left as they are.");
    }

    @Test
    void aNewerFileAtTheOldKeyIsNeverOverwritten() {
        UndoPlanner.UndoPlan undo = undo(
                ChangeStatus.APPLIED,
                Optional.of(TABLE),
                MOVED,
                Lakes.unmoved(new FileVersion(LOAD.key(), "reloaded", 9, Lakes.LOADED.plusSeconds(999))));

        assertThat(undo.plan().changes()).isEmpty();
        assertThat(undo.findings().conflicts())
                .singleElement()
                .asString()
                .contains("another file is now at LOAD00000001.parquet");
    }

    @Test
    void whatARunNeverGotToNeedsNoUndoing() {
        UndoPlanner.UndoPlan undo = undo(ChangeStatus.UNCONFIRMED, Optional.empty(), Lakes.unmoved(LOAD));

        assertThat(undo.plan().changes()).isEmpty();
        assertThat(undo.findings()).isEqualTo(Findings.NONE);
    }

    @Test
    void aFileThatHasGoneIsNamed() {
        assertThat(undo(ChangeStatus.APPLIED, Optional.of(TABLE)).findings().conflicts())
                .containsExactly("Cannot put back 1 file, since moved or deleted: 2023/02/20/LOAD00000001.parquet.");
    }

    private static UndoPlanner.UndoPlan undo(ChangeStatus status, Optional<TableDefinition> table, Lineage... files) {
        Map<Change, ChangeStatus> changes = new LinkedHashMap<>();
        changes.put(new Change.MoveFile(LOAD, LOAD, COPY.key()), status);
        changes.put(new Change.PutTable(Optional.empty(), Optional.of(TABLE), List.of(), List.of()), status);
        return UndoPlanner.plan(
                new RecordedRun.RecordedTable("t", USERS, changes),
                new UndoPlanner.CurrentState(
                        table.map(found -> Map.of("t", found)).orElse(Map.of()),
                        Stream.of(files).collect(toMap(found -> found.file().key(), found -> found)),
                        Map.of(),
                        Optional.empty()));
    }
}
