package io.gluesmith.registrar.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.table.StorageDefinition;
import io.gluesmith.core.model.table.TableDefinition;
import io.gluesmith.registrar.catalog.AddPartitionResult;
import io.gluesmith.registrar.catalog.CatalogException;
import io.gluesmith.registrar.catalog.DesiredPartition;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.hive.service.rpc.thrift.TOperationState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class HivePartitionsTest {
    private static final String NO_METASTORE =
            "Error while compiling statement: FAILED: SemanticException Unable to fetch table t. Connection refused";

    @ParameterizedTest
    @CsvSource({"1, true", "10111, false", "20013, false", "30041, true", "40000, true", "0, true"})
    void onlyTheCodesThatHiveCallsLastingAreRefusals(int code, boolean mayPass) throws IOException {
        try (var hive = new ScriptedHive(any -> ScriptedHive.error(code, "No."), TOperationState.FINISHED_STATE)) {
            assertThat(add(hive, 1))
                    .containsExactly(new AddPartitionResult.Problem(
                            mayPass ? "Hive could not run it (No.)." : "Hive refused it (No.).", mayPass));
        }
    }

    @Test
    void aMetastoreThatIsDownIsAnOutageAndIsNotAskedAboutEachPartition() throws IOException {
        try (var hive =
                new ScriptedHive(any -> ScriptedHive.error(40_000, NO_METASTORE), TOperationState.FINISHED_STATE)) {
            assertThat(add(hive, 250))
                    .hasSize(250)
                    .containsOnly(
                            new AddPartitionResult.Problem("Hive could not run it (" + NO_METASTORE + ").", true));
            assertThat(hive.statements).hasSize(2);
            assertThatThrownBy(() -> new HiveTable(hive.server, "d", "t").find())
                    .isInstanceOfSatisfying(
                            CatalogException.class,
                            error -> assertThat(error.problem().mayPass()).isTrue());
        }
    }

    @Test
    void onePartitionThatFailsWithoutAKnownCauseKeepsNoOtherBack() throws IOException {
        try (var hive = new ScriptedHive(
                statement -> statement.contains("'2'") ? ScriptedHive.error(40_000, "No.") : ScriptedHive.SUCCESS,
                TOperationState.FINISHED_STATE)) {
            assertThat(add(hive, 4))
                    .containsExactly(
                            AddPartitionResult.Done.CREATED,
                            AddPartitionResult.Done.CREATED,
                            new AddPartitionResult.Problem("Hive could not run it (No.).", true),
                            AddPartitionResult.Done.CREATED);
        }
    }

    @ParameterizedTest
    @EnumSource(names = "FINISHED_STATE", mode = EnumSource.Mode.EXCLUDE)
    void aStatementThatReturnsWithoutHavingFinishedHasCreatedNothing(TOperationState end) throws IOException {
        try (var hive = new ScriptedHive(any -> ScriptedHive.SUCCESS, end)) {
            assertThat(add(hive, 2))
                    .containsOnly(new AddPartitionResult.Problem(
                            "Hive did not finish the statement, which it left in " + end
                                    + ". Check the cluster's load, and timeout.",
                            true));
            assertThat(hive.statements).hasSize(1);
        }
    }

    private static List<AddPartitionResult> add(ScriptedHive hive, int count) {
        TableDefinition table = new TableDefinition(
                "t", Optional.empty(), Optional.empty(), StorageDefinition.NONE, List.of(), Map.of(), Optional.empty());
        List<DesiredPartition> placements = IntStream.range(0, count)
                .mapToObj(day -> new DesiredPartition(List.of("" + day), new S3Folder("logs", "t/" + day + "/")))
                .toList();
        Map<DesiredPartition, AddPartitionResult> results =
                new HivePartitions(hive.server, "`d`.`t`", table.withKeys(List.of("day"))).add(placements);
        return placements.stream().map(results::get).toList();
    }
}
