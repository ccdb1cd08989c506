package io.gluesmith.registrar.rules;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.model.text.Json;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RulesTest {

    private static final String SCHEMA = "{'ClusterID':'c','SchemaName':'Logs','SearchPaths':['demo/data']%s}";
    private static final String TABLE = "{'RecordID':'wikistats','RecordType':'TableConfig','TableName':'wiki'%s}";
    private static final String ROOT = "s3://b-1/demo/data/wikistats/";
    private static final String BY_DAY = ",'PartitionGroupingRules':[[3,'-']]";

    @Test
    void joinsThreeFoldersIntoADate() {
        RuleMatch.Split split = split(rules("", BY_DAY), "2008/10/01/pagecounts-0");

        assertThat(split.database()).isEqualTo("logs");
        assertThat(split.table()).isEqualTo("wiki");
        assertThat(split.values()).containsExactly("2008-10-01");
        assertThat(split.location().uri()).isEqualTo(ROOT + "2008/10/01/");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ",'Delimiters':['/','='],'PartitionGroupingRules':[['s',3],[1],['s',1],[1]]",
                ",'Delimiters':['/','='],'PartitionGroupingRules':[['S','3'],['1'],['s',1.0],[1,'']]",
                ",'Delimiters':'[`/`,`=`]','PartitionGroupingRules':'[[`s`,3],[1],[`s`,`1`],[1]]'",
                ",'Delimiters':['=','/'],'PartitionGroupingRules':['[`s`,3]','[1]','[`s`,1]','[1]'],"
                        + "'PartitionMappingOrders':null,'Owner':{'team':7}"
            })
    void skipsAndTakesHoweverTheRecordIsSpelled(String fields) {
        RuleMatch.Split split = split(rules("", fields), "x/y/dt=2008-10-01/z/America/pagecounts-0");

        assertThat(split.values()).containsExactly("2008-10-01", "America");
        assertThat(split.location().uri()).isEqualTo(ROOT + "x/y/dt=2008-10-01/z/America/");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[2,0,1]", "[3,1,2]", "['3','1','2']", "'[2, 0, 1]'"})
    void entryIOfTheOrderNamesTheValueForKeyI(String order) {
        Rules rules = rules(",'PartitionMappingOrders':" + order, ",'PartitionGroupingRules':[[1],[1],[1]]");

        assertThat(split(rules, "a/b/c/file").values()).containsExactly("c", "a", "b");
    }

    @Test
    void theTableRecordWinsFieldByField() {
        Rules rules = rules(BY_DAY + ",'Delimiters':['/','=']", ",'PartitionGroupingRules':[['s',1],[1]]");

        assertThat(split(rules, "dt=7/file").values()).containsExactly("7");
    }

    @Test
    void theLocationEndsWithTheFolderOfTheLastElementUsed() {
        Rules rules = rules("", ",'Delimiters':['/','-'],'PartitionGroupingRules':[[2,''],['s',2]]");

        RuleMatch.Split split = split(rules, "2008-10-01/deeper/file");

        assertThat(split.values()).containsExactly("200810");
        assertThat(split.location().uri()).isEqualTo(ROOT + "2008-10-01/");
    }

    @Test
    void aFilesNameIsNeverAValue() {
        assertThat(rules("", BY_DAY).match(S3Key.of(ROOT + "2008/10/pagecounts-0")))
                .isEqualTo(new RuleMatch.Misfit("Cannot register " + ROOT + "2008/10/pagecounts-0 by table record"
                        + " \"wikistats\" because the key is too short: its folders give only 2 elements (2008, 10)."
                        + " Move the file, or correct the rule."));
    }

    @Test
    void theLongestSearchPathWinsAndOnlyOnAFolderBoundary() {
        Rules rules = new Rules(
                List.of(
                        schema("{'ClusterID':'c','SchemaName':'outer','SearchPaths':'/demo/'}"),
                        schema(SCHEMA.formatted("")),
                        schema("{'ClusterID':'other','SchemaName':'x','SearchPaths':['demo/data/wikistats']}"),
                        table(TABLE.formatted(BY_DAY))),
                Optional.of("c"));

        assertThat(split(rules, "2008/10/01/f").database()).isEqualTo("logs");
        assertThat(cause(rules, "demos/wikistats/2008/10/01/f")).isEqualTo(RuleMatch.Cause.OUTSIDE_SEARCH_PATHS);
        assertThat(cause(rules, "demo/database/wikistats/2008/10/01/f")).isEqualTo(RuleMatch.Cause.NO_TABLE_RECORD);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "2008/", "_SUCCESS", "_temporary/0/task/part-0", "2008_$folder$", "2008/10/01/.crc"})
    void markersAndHiddenFilesAreNotData(String path) {
        assertThat(cause(rules("", BY_DAY), "demo/data/wikistats/" + path)).isEqualTo(RuleMatch.Cause.HIDDEN);
    }

    @Test
    void aBrokenRecordFailsItsOwnKeysAndNoOthers() {
        Rules rules = new Rules(
                List.of(
                        schema(SCHEMA.formatted(BY_DAY)),
                        schema("{'ClusterID':'c','SchemaName':'bad','SearchPaths':['bad'],'Delimiters':7}"),
                        table(TABLE.formatted("")),
                        table("{'RecordID':'nameless','RecordType':'TableConfig'}")),
                Optional.of("c"));

        assertThat(split(rules, "2008/10/01/f").values()).containsExactly("2008-10-01");
        assertThat(rules.match(new S3Key("b-1", "demo/data/nameless/1/f")))
                .isInstanceOfSatisfying(
                        RuleMatch.Misfit.class,
                        misfit -> assertThat(misfit.reason()).contains("\"nameless\"", "TableName is missing"));
        assertThat(rules.match(new S3Key("b-1", "bad/wikistats/2008/10/01/f"))).isInstanceOf(RuleMatch.Misfit.class);
    }

    @Test
    void anyKeyThatIsSplitLiesInItsLocationWithEveryOtherFileThere() {
        Random random = new Random(7);
        Rules rules = rules("", ",'Delimiters':['/','=','--'],'PartitionGroupingRules':[['s',1],[2,'+'],[1]]");
        List<String> parts = List.of("/", "/", "=", "--", "-", "a", "bb", "%2F", " ", "é", "\n", "$1");
        int splits = 0;
        for (int i = 0; i < 3_000; i++) {
            String path = random.ints(random.nextInt(20), 0, parts.size())
                    .mapToObj(parts::get)
                    .collect(joining());
            S3Key object = new S3Key("b-1", "demo/data/wikistats/" + path);
            if (rules.match(object) instanceof RuleMatch.Split split) {
                splits++;
                assertThat(split.location().contains(object.folder())).as(path).isTrue();
                assertThat(rules.match(new S3Key("b-1", split.location().key("other"))))
                        .isInstanceOfSatisfying(
                                RuleMatch.Split.class,
                                other -> assertThat(other.values()).isEqualTo(split.values()));
            }
        }
        assertThat(splits).isGreaterThan(100);
    }

    private static Rules rules(String schemaFields, String tableFields) {
        return new Rules(
                List.of(schema(SCHEMA.formatted(schemaFields)), table(TABLE.formatted(tableFields))), Optional.empty());
    }

    private static RuleRecord schema(String text) {
        return RecordReader.schemaSetting(Json.treeOrMissing(json(text)));
    }

    private static RuleRecord table(String text) {
        return RecordReader.tableSetting(Json.treeOrMissing(json(text)));
    }

    /** A single quote stands for a double one, and a backtick for one within JSON text. */
    static String json(String text) {
        return text.replace('\'', '"').replace("`", "\\\"");
    }

    private static RuleMatch.Split split(Rules rules, String path) {
        RuleMatch match = rules.match(S3Key.of(ROOT + path));
        assertThat(match).isInstanceOf(RuleMatch.Split.class);
        return (RuleMatch.Split) match;
    }

    private static RuleMatch.Cause cause(Rules rules, String key) {
        return ((RuleMatch.Ignored) rules.match(new S3Key("b-1", key))).cause();
    }
}
