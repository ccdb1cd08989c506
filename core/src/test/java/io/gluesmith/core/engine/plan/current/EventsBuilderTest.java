package io.gluesmith.core.engine.plan.current;

import static io.gluesmith.core.model.lake.Lakes.USERS;
import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.engine.plan.table.ChangeLogSource;
import io.gluesmith.core.model.schema.Column;
import io.gluesmith.core.model.schema.HiveType;
import io.gluesmith.core.model.table.BeforeImageNames;
import io.gluesmith.core.model.table.ExampleQueries;
import io.gluesmith.core.model.table.LogColumns;
import io.gluesmith.core.read.dms.SupersededData;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the SQL says. ViewsIT and SourceTablesIT run it. */
class EventsBuilderTest {
    private LogColumns meaning = new LogColumns(List.of("id"), Optional.of("ts"), Optional.of("seq"));
    private List<ChangeLogSource.Field> partitionKeys = List.of();
    private Optional<String> filter = Optional.empty();
    private boolean dated;
    private Set<String> sourceColumns = Set.of();
    private SupersededData superseded = SupersededData.NOTHING;

    @Test
    void aLogBecomesEventsWithAllThatOrdersThem() {
        partitionKeys = fields("partition_date");
        dated = true;
        filter = Optional.of("op <> ''");

        assertThat(events("op ts id v seq").with()).isEqualTo("""
                WITH gluesmith_log AS (
                  SELECT
                    "id" AS "id",
                    "v" AS "v",
                    NULLIF(NULLIF(CAST("op" AS varchar), ''), 'NULL') AS gluesmith_written_op,
                    %1$s AS gluesmith_load,
                    IF(%1$s, NULL, lpad(NULLIF(NULLIF(CAST("seq" AS varchar), ''), 'NULL'), 40, '0')) AS gluesmith_sequence,
                    regexp_extract("$path", '[^/]*$') AS gluesmith_file,
                    NULLIF(NULLIF(CAST("ts" AS varchar), ''), 'NULL') AS gluesmith_time,
                    "$path" AS gluesmith_path,
                    "partition_date" AS gluesmith_partition
                  FROM t
                  WHERE op <> ''
                ), gluesmith_events AS (
                  SELECT "id", "v", CASE WHEN gluesmith_load THEN 'I' WHEN gluesmith_written_op IN ('U', 'D') THEN gluesmith_written_op ELSE 'I' END AS gluesmith_op, gluesmith_load, gluesmith_sequence, gluesmith_file, gluesmith_time, gluesmith_path, gluesmith_partition
                  FROM gluesmith_log
                )""".formatted(ExampleQueries.IS_LOAD));
    }

    @Test
    void whatTheLogLacksIsNull() {
        meaning = LogColumns.UNKNOWN.withKey(List.of("id"));

        assertThat(lines(events("id"), "CAST(NULL AS varchar)"))
                .map(line -> line.replaceAll(".* AS (\\w+),?$", "$1"))
                .containsExactly("gluesmith_written_op", "gluesmith_sequence", "gluesmith_time", "gluesmith_partition");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # the log's columns     | key   | known to be the source's | the events' | before images
            op ts id v seq          | id    |       | id v     | false
            op ts id v bi_id bi_v   | id    |       | id v     | true
            op id v bi_v            | id    |       | id v     | false
            op id bi_weekly         | id    |       | id bi_weekly | false
            op id bi_id             | id    | bi_id | id bi_id | false
            op ts id                | id    | ts    | ts id    | false
            op ts id                | id ts |       | ts id    | false
            """)
    void leavesOutDmssColumnsAndNoneOfTheSources(
            String log, String key, String known, String columns, boolean beforeImages) {
        meaning = meaning.withKey(List.of(key.split(" ")));
        sourceColumns = known == null ? Set.of() : Set.of(known);

        assertThat(events(log).columns()).map(Column::name).containsExactly(columns.split(" "));
        assertThat(builder(log).hasBeforeImages()).isEqualTo(beforeImages);
    }

    @Test
    void beforeImagesOfAnotherNameGiveTheSameQuery() {
        String usual = events("op id v bi_id bi_v").current();
        meaning = new LogColumns(
                meaning.primaryKey(),
                meaning.timestampColumn(),
                meaning.sequenceColumn(),
                Optional.of(BeforeImageNames.parse("*_OLD")),
                Optional.empty());

        assertThat(events("op id v id_old v_old").current())
                .contains("\"id_old\"")
                .isEqualTo(usual.replace("bi_id", "id_old"));
    }

    @Test
    void aPartitionKeyThatIsNoDateIsAColumnOfTheSource() {
        partitionKeys = fields("region");
        ChangeEvents events = events("op id");

        assertThat(events.columns()).map(Column::name).containsExactly("id", "region");
        assertThat(lines(events, "AS gluesmith_partition"))
                .containsExactly("CAST(NULL AS varchar) AS gluesmith_partition");
    }

    @Test
    void anUpdateOfAKeyDeletesTheOldKeyAndInsertsTheNew() {
        meaning = meaning.withKey(List.of("id", "code", "line"));
        ChangeEvents events = events("op v id code:string line bi_id bi_code:string");
        String keyChanged =
                "(gluesmith_written_op = 'U' AND (gluesmith_old_0 IS DISTINCT FROM \"id\" OR gluesmith_old_1 IS DISTINCT FROM \"code\" OR gluesmith_old_2 IS DISTINCT FROM \"line\"))";

        assertThat(lines(events, "AS gluesmith_old_"))
                .containsExactly(
                        "coalesce(CAST(\"bi_id\" AS integer), \"id\") AS gluesmith_old_0,",
                        "coalesce(CAST(NULLIF(NULLIF(\"bi_code\", ''), 'NULL') AS varchar), \"code\") AS gluesmith_old_1,",
                        "\"line\" AS gluesmith_old_2");
        assertThat(lines(events, "AS gluesmith_op"))
                .map(line -> line.substring(0, line.indexOf(" AS gluesmith_op")))
                .containsExactly(
                        "SELECT \"v\", \"id\", \"code\", \"line\", CASE WHEN gluesmith_load OR " + keyChanged
                                + " THEN 'I' WHEN gluesmith_written_op IN ('U', 'D') THEN gluesmith_written_op ELSE 'I' END",
                        "SELECT NULL, gluesmith_old_0, gluesmith_old_1, gluesmith_old_2, 'D'");
        assertThat(lines(events, "WHERE")).containsExactly("WHERE " + keyChanged);
    }

    @Test
    void olderLoadsAreLeftOutByTheirQuotedPathsInAStableOrder() {
        superseded = new SupersededData(
                List.of("o'hare/LOAD00000001.csv", "LOAD00000002.csv"), Optional.empty(), Optional.empty());

        assertThat(lines(events("op id"), "WHERE"))
                .containsExactly(
                        "WHERE gluesmith_path NOT IN ('s3://lake/cdc/partner_data/users/LOAD00000002.csv', 's3://lake/cdc/partner_data/users/o''hare/LOAD00000001.csv')");
    }

    @Test
    void aSupersededChangeNeitherSetsARowNorDeletesAnOldKey() {
        superseded = new SupersededData(List.of(), Optional.of("20230301-100000000.csv"), Optional.empty());
        String counts = "WHERE (gluesmith_load OR gluesmith_file > '20230301-100000000.csv')";

        assertThat(lines(events("op id bi_id"), "WHERE")).containsExactly(counts, counts);
    }

    @Test
    void aChangeThatWasCommittedAfterTheLoadBeganCountsWhateverItsFilesName() {
        superseded =
                new SupersededData(List.of(), Optional.of("20230301-100000000.csv"), Optional.of("2023-03-01 10:30"));

        assertThat(lines(events("op ts id"), "WHERE"))
                .containsExactly(
                        "WHERE (gluesmith_load OR gluesmith_file > '20230301-100000000.csv' OR gluesmith_time >= '2023-03-01 10:30')");
    }

    private static List<String> lines(ChangeEvents events, String holding) {
        return events.with()
                .lines()
                .filter(line -> line.contains(holding))
                .map(String::strip)
                .toList();
    }

    private ChangeEvents events(String columns) {
        return builder(columns).build(USERS, superseded, OrderSql.ANY_VALUES);
    }

    private EventsBuilder builder(String columns) {
        return new EventsBuilder(
                new ChangeLogSource("t", fields(columns), partitionKeys, filter), meaning, dated, sourceColumns);
    }

    /** Each is an int, unless a type follows its name. */
    private static List<ChangeLogSource.Field> fields(String columns) {
        return Stream.of(columns.split(" "))
                .map(column -> (column + ":int").split(":"))
                .map(parts ->
                        new ChangeLogSource.Field(new Column(parts[0], new HiveType(parts[1])), '"' + parts[0] + '"'))
                .toList();
    }
}
