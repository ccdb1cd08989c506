package io.gluesmith.it.registrar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.it.support.SharedAws;
import io.gluesmith.registrar.catalog.Addition;
import io.gluesmith.registrar.catalog.CatalogTable;
import io.gluesmith.registrar.catalog.Placement;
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
    abstract Placement poison();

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
        Placement first = at("a/", "1", "eu");
        found().add(List.of(first));

        Map<Placement, Addition> results =
                found().add(List.of(first, at("a/below/", "1", "eu"), at("b/", "2", "eu"), at("c/", "2", "eu")));

        assertThat(results)
                .containsOnly(
                        Map.entry(first, Addition.Done.EXISTED),
                        Map.entry(at("a/below/", "1", "eu"), Addition.Done.EXISTED),
                        Map.entry(at("b/", "2", "eu"), Addition.Done.CREATED),
                        Map.entry(
                                at("c/", "2", "eu"),
                                new Addition.Problem(
                                        "Its partition [2, eu] already points to " + folder.uri()
                                                + "b/. Move the file there, or give its folder values of its own.",
                                        false)));
    }

    @Test
    void oneBadPartitionDoesNotSinkTheOthers() {
        createTable();
        List<Placement> placements = new ArrayList<>(
                IntStream.range(0, 6).mapToObj(i -> at(i + "/", "d" + i, "eu")).toList());
        placements.add(4, poison());

        Map<Placement, Addition> results = new HashMap<>(found().add(placements));

        assertThat(results.remove(poison()))
                .isInstanceOfSatisfying(
                        Addition.Problem.class,
                        problem -> assertThat(problem.mayPass()).isFalse());
        assertThat(results.values()).hasSize(6).containsOnly(Addition.Done.CREATED);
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
        List<Placement> placements = values.stream()
                .map(value -> at(value.replaceAll("[:{}\\\\]", "") + "/", "d", value))
                .toList();
        placements.forEach(
                placement -> lake().put(placement.location().key("f"), "row\n".getBytes(UTF_8), Instant.now()));

        assertThat(found().add(placements).values()).containsOnly(Addition.Done.CREATED);
        assertThat(found().add(placements).values()).containsOnly(Addition.Done.EXISTED);
        assertThat(valuesOfRows())
                .containsExactlyInAnyOrderElementsOf(
                        placements.stream().map(Placement::values).toList());
    }

    CatalogTable.Found found() {
        return table(name, "t").find().orElseThrow();
    }

    Placement at(String path, String... values) {
        return new Placement(List.of(values), new S3Folder(name, folder.key(path)));
    }
}
