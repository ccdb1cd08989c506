package io.gluesmith.it.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.gluesmith.core.config.Engine;
import io.gluesmith.core.model.report.TableOutcome;
import io.gluesmith.it.stack.Deployed;
import io.gluesmith.it.support.GlueTables;
import io.gluesmith.it.support.TestLake;
import io.gluesmith.sandbox.gateway.AwsError;
import io.gluesmith.sandbox.gateway.Gateway;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A Glue that takes only so many targets. */
class CrawlInPartsIT extends EndToEnd {
    CrawlInPartsIT(Deployed stack) {
        super(stack);
    }

    @Test
    void theWorkflowCrawlsInAsManyPartsAsItTakes() {
        IntStream.range(0, 5).forEach(table -> writeTable("t" + table));

        JsonNode output;
        var limit = limit(2, "InvalidInputException");
        try (limit) {
            output = outputOf(start(input()));
        }

        assertThat(output.path("outcome").asText()).isEqualTo("ok");
        assertThat(crawler().crawlsStarted()).isEqualTo(3);
        assertThat(GlueTables.startingWith(aws.glue(), "lake_gluesmith_staging", schema + "_"))
                .hasSize(5);
        assertThat(published()).hasSize(5);
    }

    @Test
    void soDoesTheCliWhereGlueTimesOut() {
        TestLake lake = new TestLake(aws);
        lake.writer.putAll(
                IntStream.range(0, 52).mapToObj("s/t%d/a.parquet"::formatted).toList(),
                aws.duckDb().parquet("SELECT 1 AS id"));

        var limit = limit(50, "OperationTimeoutException");
        try (limit) {
            assertThat(lake.sync(Engine.CRAWLER).tables()).hasSize(52).allSatisfy(table -> {
                assertThat(table.status()).isEqualTo(TableOutcome.CREATED);
                assertThat(table.warnings()).isEmpty();
            });
        }
    }

    private Gateway.Registration limit(int targets, String error) {
        return aws.intercept((request, next) -> {
            if (request.is("glue", "UpdateCrawler")
                    && request.json().at("/Targets/S3Targets").size() > targets) {
                throw AwsError.glue(error, "Too many.");
            }
            return next.send(request);
        });
    }
}
