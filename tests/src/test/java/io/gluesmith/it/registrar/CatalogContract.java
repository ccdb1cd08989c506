package io.gluesmith.it.registrar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.it.support.SharedAws;
import io.gluesmith.registrar.catalog.AddPartitionResult;
import io.gluesmith.registrar.catalog.CatalogTable;
import io.gluesmith.registrar.catalog.DesiredPartition;
import io.gluesmith.sandbox.lake.LakeWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What the registrar relies on of any catalog. */
@ExtendWith(SharedAws.class)
abstract class CatalogContract {
    final String name = SharedAws.unique("contract");
    final S3Folder folder = new S3Folder(name, "t/");

    /** Creates the table t in this test's database, with two keys: day and region. */
    abstract void createTable();

    abstract CatalogTable table(String database, String table);

    /** Each partition's values, as the catalog's own engine reads them from the rows. */
    abstract List<List<String>> valuesOfRows();

    /** One that the catalog refuses together with all that are sent with it. */
    abstract DesiredPartition poison();

    abstract LakeWriter lake();

    @Test
    void findsATablesKeysAndSaysWhenThereIsNone() {
        createTable();

        assertThat(found().definition().keyNames()).containsExactly("day", "region");
        assertThat(table(name, "other").find()).isEmpty();

        assertThat(table("no_such_database", "t").find()).isEmpty();
    }

    @Test
    void addsEachPartitionOnceAndNeverMovesOne() {
        createTable();
        DesiredPartition first = at("a/", "1", "eu");
        found().add(List.of(first));

        Map<DesiredPartition, AddPartitionResult> results =
                found().add(List.of(first, at("a/below/", "1", "eu"), at("b/", "2", "eu"), at("c/", "2", "eu")));

        assertThat(results)
                .containsOnly(
                        Map.entry(first, AddPartitionResult.Done.EXISTED),
                        Map.entry(at("a/below/", "1", "eu"), AddPartitionResult.Done.EXISTED),
                        Map.entry(at("b/", "2", "eu"), AddPartitionResult.Done.CREATED),
                        Map.entry(
                                at("c/", "2", "eu"),
                                new AddPartitionResult.Problem(
                                        "Its partition [2, eu] already points to " + folder.uri()
                                                + "b/. Move the file there, or give its folder values of its own.",
                                        false)));
    }

    @Test
    void oneBadPartitionDoesNotSinkTheOthers() {
        createTable();
        List<DesiredPartition> placements = new ArrayList<>(
                IntStream.range(0, 6).mapToObj(i -> at(i + "/", "d" + i, "eu")).toList());
        placements.add(4, poison());

        Map<DesiredPartition, AddPartitionResult> results = new HashMap<>(found().add(placements));

        assertThat(results.remove(poison()))
                .isInstanceOfSatisfying(
                        AddPartitionResult.Problem.class,
                        problem -> assertThat(problem.mayPass()).isFalse());
        assertThat(results.values()).hasSize(6).containsOnly(AddPartitionResult.Done.CREATED);
    }

    @Test
    void valuesStayText() {
        createTable();
        List<String> values = List.of(
                "e'f",
                "back\\slash\\",
                "${hiveconf:hive.exec.scratchdir}",
                "'); DROP TABLE t; --",
                "a b\"c",
                "100%",
                "Côte");
        List<DesiredPartition> placements = values.stream()
                .map(value -> at(value.replaceAll("[:{}\\\\]", "") + "/", "d", value))
                .toList();
        placements.forEach(
                placement -> lake().put(placement.location().key("f"), "row\n".getBytes(UTF_8), Instant.now()));

        assertThat(found().add(placements).values()).containsOnly(AddPartitionResult.Done.CREATED);
        assertThat(found().add(placements).values()).containsOnly(AddPartitionResult.Done.EXISTED);
        assertThat(valuesOfRows())
                .containsExactlyInAnyOrderElementsOf(
                        placements.stream().map(DesiredPartition::values).toList());
    }

    CatalogTable.Found found() {
        return table(name, "t").find().orElseThrow();
    }

    DesiredPartition at(String path, String... values) {
        return new DesiredPartition(List.of(values), new S3Folder(name, folder.key(path)));
    }
}
