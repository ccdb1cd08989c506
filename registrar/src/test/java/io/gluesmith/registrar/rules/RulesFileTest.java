package io.gluesmith.registrar.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gluesmith.core.model.report.RefusedException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RulesFileTest {

    private static final String SCHEMA = "{'ClusterID':1,'SchemaName':'logs','SearchPaths':['demo']}";
    private static final String TABLE = "{'RecordID':'w','RecordType':'TableConfig','TableName':'wiki'%s}";

    @Test
    void acceptsAClusterRecordAndPassesOverFailures() {
        RulesFile file = parse("\uFEFF[{'ClusterID':'1','SchemaName':'ClusterSetting','Hostname':'hive.internal'},"
                + "{'RecordID':'9','RecordType':'FailedAction'}," + SCHEMA + "]");

        assertThat(file.records())
                .extracting(RuleRecord::label)
                .containsExactly("cluster record \"1\"", "schema record \"logs\" of cluster \"1\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            'PartitionGroupingRules':[[3]]                            | PartitionGroupingRules cannot hold [3]
            'PartitionGroupingRules':[[0,'-']]                        | PartitionGroupingRules cannot hold [0,"-"]
            'PartitionGroupingRules':[['s',-1],[1]]                   | PartitionGroupingRules cannot hold ["s",-1]
            'PartitionGroupingRules':[[1.5,'-']]                      | PartitionGroupingRules cannot hold [1.5,"-"]
            'PartitionGroupingRules':[3,'-']                          | PartitionGroupingRules cannot hold 3
            'PartitionGroupingRules':'[[3,'                           | PartitionGroupingRules cannot be "[[3,"
            'PartitionGroupingRules':[['s',1]]                        | PartitionGroupingRules cannot be [["s",1]]
            'PartitionGroupingRules':[[1]],'Delimiters':['']          | Delimiters cannot be [""]
            'PartitionMappingOrders':[1,1]                            | PartitionMappingOrders cannot be [1,1]
            'PartitionMappingOrders':[0,2]                            | PartitionMappingOrders cannot be [0,2]
            'PartitionGroupingRules':[[1]],'PartitionMappingOrders':[2,1] | PartitionMappingOrders orders 2 values, but
            'Delimiters':['/']                                        | PartitionGroupingRules is on neither
            """)
    void namesTheRecordAndTheFieldOfABadRule(String fields, String problem) {
        assertThatThrownBy(() -> parse("[" + SCHEMA + "," + TABLE.formatted("," + fields) + "]")
                        .requireFitWith(List.of()))
                .isInstanceOf(RefusedException.class)
                .hasMessageStartingWith("rules.json, record 2 (table record \"w\"): " + problem);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            {}                                                         | must be a JSON array
            [7]                                                        | record 1: a record must be a JSON object
            [{'ClusterID':'1',}]                                       | line 1: this is not valid JSON
            [{'ClusterID':'1','ClusterID':'2'}]                        | Duplicate field 'ClusterID'
            [{'ClusterID':{'S':'1'}}]                                  | ClusterID cannot be {"S":"1"}: give plain text
            [{'ClusterID':'1','SchemaName':'a'}]                       | SearchPaths is missing
            [{'ClusterID':'1','SchemaName':'a','SearchPaths':'s3://b'}] | give key prefixes without the bucket
            [{'RecordID':'w','RecordType':'Table','TableName':'t'}]    | RecordType cannot be "Table"
            """)
    void saysWhatIsWrongWithAFile(String content, String problem) {
        assertThatThrownBy(() -> parse(content))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining(problem);
    }

    @Test
    void refusesARecordThatWouldReplaceAnotherOfTheSameFile() {
        assertThatThrownBy(() -> parse("[" + SCHEMA + "," + SCHEMA + "]")).hasMessageContaining("repeats record 1");
    }

    @Test
    void judgesARecordTogetherWithThoseThatAreStored() {
        List<RuleRecord> stored = parse("[" + SCHEMA.replace("}", ",'PartitionGroupingRules':[[1]]}") + "]")
                .records();

        assertThatCode(() -> parse("[" + TABLE.formatted("") + "]").requireFitWith(stored))
                .doesNotThrowAnyException();
        assertThatThrownBy(
                        () -> parse("[" + SCHEMA.replace("logs", "more") + "]").requireFitWith(stored))
                .hasMessageContaining("both have \"demo/\" in SearchPaths");
    }

    @Test
    void refusesDefaultsThatWouldBreakAStoredTableRecord() {
        List<RuleRecord> stored = parse(
                        "[" + SCHEMA.replace("}", ",'PartitionGroupingRules':[[1]]}") + "," + TABLE.formatted("") + "]")
                .records();

        assertThatThrownBy(() -> parse("[" + SCHEMA + "]").requireFitWith(stored))
                .hasMessageContaining("would break the stored table record \"w\"");
    }

    @Test
    void eitherKindOfRecordMayCarryTheOthersAttributes() {
        RulesFile file = parse("[" + SCHEMA.replace("}", ",'RecordType':'Schema'}") + ","
                + TABLE.formatted(",'Hostname':'h','SchemaName':'logs'") + "]");

        assertThat(file.records()).hasExactlyElementsOfTypes(RuleRecord.Schema.class, RuleRecord.Table.class);
    }

    private static RulesFile parse(String text) {
        return RulesFile.parse("rules.json", RulesTest.json(text).getBytes(UTF_8));
    }
}
