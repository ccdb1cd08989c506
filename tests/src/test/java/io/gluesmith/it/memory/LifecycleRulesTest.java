package io.gluesmith.it.memory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.config.Engine;
import io.gluesmith.core.model.finding.Finding;
import io.gluesmith.core.model.finding.FindingKind;
import io.gluesmith.core.model.report.TableOutcome;
import io.gluesmith.core.model.report.TableReport;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.s3.model.LifecycleRule;

/** What a sync says of the bucket's lifecycle rules before they act. */
class LifecycleRulesTest {

    private static final String READ = "GetBucketLifecycleConfiguration";

    private final InMemoryLake lake = new InMemoryLake();

    @Test
    void onlyATablesFirstSyncReadsTheRulesAndNamesThoseThatReachIt() {
        rules(expiring("all", ""), expiring("others", "s/t2/"), expiring("hidden", "s/t/_tmp/"));
        write(lake.change(2), 2);

        assertThat(said(sync()))
                .singleElement()
                .asString()
                .startsWith("The bucket's lifecycle rule all expires the files under s3://" + lake.name
                        + "/s/t/ 90 days after they are written.")
                .contains("_current and _history views go wrong", "set retention");
        assertThat(lake.callsDuring(() -> assertThat(said(sync())).isEmpty()))
                .extracting(Call::operation)
                .doesNotContain(READ);
    }

    @Test
    void aMoveThatLetsALoadOutliveItsChangesIsSaidBeforehand() {
        write(lake.change(70), 70);
        sync();
        rules(expiring("ninety", "s/"));
        write("LOAD00000001", 80);

        assertThat(said(sync("--dry-run")))
                .singleElement()
                .asString()
                .contains(
                        "rule ninety counts its 90 days afresh for 1 file (LOAD00000001.csv), written up to 80 days ago",
                        "deleted rows come back");
        assertThat(said(sync())).hasSize(1);
    }

    @Test
    void aMoveOfAFileThatNoChangeFollowsOutlivesNothing() {
        write(lake.change(70), 70);
        sync();
        rules(expiring("ninety", "s/"));
        write("LOAD00000001", 3);

        assertThat(said(sync())).isEmpty();
    }

    @Test
    void rulesThatMayNotBeReadAreSaidAndTheTableIsPublished() {
        write(lake.change(2), 2);

        TableReport table = lake.intercepting(
                call -> {
                    if (call.operation().equals(READ)) {
                        throw InMemoryS3.error(403, "AccessDenied");
                    }
                    return call.send();
                },
                this::sync);

        assertThat(table.status()).isEqualTo(TableOutcome.CREATED);
        assertThat(said(table))
                .singleElement()
                .asString()
                .contains("not checked, which takes s3:GetLifecycleConfiguration");
    }

    private static LifecycleRule expiring(String name, String prefix) {
        return LifecycleRule.builder()
                .id(name)
                .status("Enabled")
                .filter(filter -> filter.prefix(prefix))
                .expiration(expiry -> expiry.days(90))
                .build();
    }

    private void rules(LifecycleRule... rules) {
        lake.s3.putBucketLifecycleConfiguration(
                put -> put.bucket(lake.name).lifecycleConfiguration(all -> all.rules(rules)));
    }

    private void write(String path, int daysAgo) {
        lake.writer.put(
                "s/t/" + path + ".csv",
                "Op,id\nI,1\n".getBytes(UTF_8),
                Instant.now().minus(Duration.ofDays(daysAgo)).minusSeconds(60));
    }

    private TableReport sync(String... more) {
        return lake.sync(Engine.DIRECT, more).tables().get(0);
    }

    private static List<String> said(TableReport table) {
        return table.findings().stream()
                .filter(found -> found.kind() == FindingKind.LIFECYCLE_RULE)
                .map(Finding::text)
                .toList();
    }
}
