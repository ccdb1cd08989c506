package io.gluesmith.it.sync;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.config.Engine;
import io.gluesmith.core.model.report.Report;
import io.gluesmith.core.model.report.TableOutcome;
import io.gluesmith.it.memory.InMemoryLake;
import io.gluesmith.it.support.GlueTables;
import io.gluesmith.it.support.Lake;
import io.gluesmith.it.support.TestLake;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.glue.model.Table;

/** CSV that a plain table of strings would misread. Each is published rightly, or its file is named. */
class CsvReadingTest extends CsvReadingFixture<InMemoryLake> {

    CsvReadingTest() {
        super(new InMemoryLake());
    }

    @Test
    void registeredPartitionsBelongToTheRawTable() {
        lake.configure("registerPartitions: true");
        write("1,a\n", "U,1,b\n");

        sync();

        assertThat(GlueTables.partitions(lake.glue, lake.name, "s_t_raw")).hasSize(2);
    }

    @Test
    void aSourceTableKeepsItsNameFromARawTable() {
        write("1,a\n", "U,1,b\n");
        lake.parquet("s/t_raw/LOAD00000001.parquet", "SELECT 1 AS id");

        Report report = lake.sync(Engine.DIRECT);

        assertThat(Lake.table(report, "s_t").error().orElseThrow()).contains("s_t_raw", "belongs to another table");
        assertThat(Lake.table(report, "s_t_raw").status()).isEqualTo(TableOutcome.CREATED);
    }

    @Test
    void aLineBreakIsFoundAtTheEndOfALongGzipFile() {
        String text =
                IntStream.range(0, 20_000).mapToObj(i -> "I," + i + ",text\n").collect(joining()) + "I,0,\"a\nb\"\n";
        lake.writer.put("s/t/LOAD00000001.csv.gz", TestLake.gzip(text), lake.noon(3));

        assertThat(sync().conflicts()).singleElement().asString().contains("LOAD00000001.csv.gz", "line break");
        assertThat(lake.run("audit", "--schema", "s").out()).contains("line break");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '`', textBlock = """
            Orders/Op,id/I,1/I,2/ @ such as a title
            /Op,id/I,1/           @ starts with a blank line
            Op,id/I,café/         @ not UTF-8
            Op,id/I,1/I,2,3/I,4/  @ different numbers of values
            """)
    void aFileThatNoTableReadsRightlyIsNamedWithItsCause(String text, String cause) {
        lake.text("s/t/" + lake.change(1) + ".csv", "Op,id\nU,1\n");
        lake.writer.put("s/t/LOAD00000001.csv", text.replace('/', '\n').getBytes(ISO_8859_1), lake.noon(3));

        assertThat(sync().conflicts()).singleElement().asString().contains("LOAD00000001.csv", cause);
        assertThat(lake.run("audit", "--schema", "s").out()).contains(cause);
    }

    @Test
    void aFooterThatAnAdoptedTableSkipsIsWarnedOf() {
        write("I,1,a\n", "U,1,b\n");
        sync();
        Table table = lake.published("s_t").orElseThrow();
        Map<String, String> parameters = new HashMap<>(table.parameters());
        parameters.put("skip.footer.line.count", "1");
        lake.glue.updateTable(update -> update.databaseName(lake.name)
                .tableInput(GlueTables.inputOf(table).toBuilder()
                        .parameters(parameters)
                        .build()));

        assertThat(sync().warnings()).singleElement().asString().contains("skip.footer.line.count");
        assertThat(lake.run("audit", "--schema", "s").exitCode()).isEqualTo(3);
    }
}
