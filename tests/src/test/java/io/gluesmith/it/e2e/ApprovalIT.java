package io.gluesmith.it.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.model.text.Json;
import io.gluesmith.it.stack.Deployed;
import io.gluesmith.it.support.GlueTables;
import io.gluesmith.sandbox.functions.Functions;
import io.gluesmith.sandbox.gateway.AwsError;
import io.gluesmith.sandbox.gateway.AwsResponse;
import io.gluesmith.sandbox.gateway.Gateway;
import io.gluesmith.sandbox.jira.HookDecision;
import io.gluesmith.sandbox.jira.JiraStandIn;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.glue.model.Table;
import software.amazon.awssdk.services.s3.model.S3Object;

/** A ticket runs only once someone has approved the plan that it showed. The target careful has approval: true. */
class ApprovalIT extends EndToEnd {
    private static final String WAITING = "Waiting for approval";

    private final String careful = "careful/" + schema + "/";

    ApprovalIT(Deployed stack) {
        super(stack);
    }

    @BeforeEach
    void writeUsers() {
        writeTable(careful + "users/", 0);
    }

    @AfterEach
    void useTheWebhook() {
        jira.useRules(false);
    }

    @Test
    void newlyArrivedFilesNeedNoNewApprovalAndTheCrawlerWaitsForOne() {
        String ticket = file(WAITING, "careful", "crawler");
        assertThat(answerTo(ticket)).contains("dry run", "LOAD00000001.parquet", "It runs when it next enters Open");
        assertThat(jira.status(ticket)).isEqualTo(WAITING);
        assertNothingWasWritten();
        put(careful + "users/LOAD00000002.parquet", "SELECT 20::BIGINT AS id");
        put(careful + "users/" + changeFile(TODAY), "SELECT 'I' AS \"Op\", 21::BIGINT AS id");

        jira.reopen(ticket);

        assertThat(answerTo(ticket)).startsWith("Synced").contains("1 table created, 2 files moved");
        assertThat(jira.status(ticket)).isEqualTo("Executed");
        assertThat(stack.sandbox.latestFor(ticket).statesEntered())
                .containsSubsequence("CheckApproval", "CreateCrawler", "RunCrawler");
    }

    @Test
    void aNewColumnGetsANewPlanWhichNoRerunApprovesAndTheNextApprovalRuns() {
        String ticket = planned();
        addAColumn();

        jira.reopen(ticket);

        assertThat(answerTo(ticket)).contains("the plan has changed for " + schema + "_users", "dry run", "city");
        assertThat(jira.status(ticket)).isEqualTo(WAITING);
        assertThat(outputOf(stack.sandbox
                                .workflow()
                                .start(stack.sandbox
                                        .latestFor(ticket)
                                        .describe()
                                        .input()))
                        .at("/warnings/0")
                        .asText())
                .contains("did not run, because it is not in Open");
        assertNothingWasWritten();

        jira.reopen(ticket);

        assertThat(answerTo(ticket)).startsWith("Synced").contains("1 table created, 1 file moved");
    }

    @Test
    void aNewTableGetsANewPlanOnATargetWithoutApprovalTooAndThroughARule() {
        jira.useRules(true);
        writeTable("users");
        String ticket = file(WAITING, "prod", "direct");
        answerTo(ticket);
        writeTable("orders");
        List<String> before = files();

        jira.reopen(ticket);

        assertThat(answerTo(ticket)).contains("the plan has changed for " + schema + "_orders.");
        assertThat(files()).isEqualTo(before);
        assertThat(published()).isEmpty();

        jira.reopen(ticket);

        assertThat(answerTo(ticket)).startsWith("Synced").contains("2 tables created");
    }

    @Test
    void aTicketCreatedInOpenDoesNotRunHoweverLateCloudDatesItsCategory() {
        jira.useRules(true);
        jira.lagCategoryDate(Duration.ofMillis(1_200));

        String ticket = file("Open", "careful", "direct");

        assertThat(answerTo(ticket)).contains("dry run", "Jira records no transition of it into Open");
        assertThat(jira.status(ticket)).isEqualTo("Open");
        assertNothingWasWritten();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTicketMovedToAnotherTypeDoesNotRunOnLandingInOpen(boolean byRule) {
        String ticket = planned();
        jira.useRules(byRule);

        jira.retypeIntoOpen(ticket);

        assertThat(answerTo(ticket)).contains("dry run", "waits for approval");
        assertThat(jira.comments(ticket)).hasSize(2);
        assertNothingWasWritten();
    }

    @Test
    void aTicketThatWaitsWithNoPlanOnRecordGetsOneAndThenRunsAsAfterAnUpgrade() {
        writeTable("users");
        List<String> before = files();
        String ticket = file("Closed", "prod", "direct");
        jira.askForApproval(ticket);
        jira.addComment(ticket, "A plan that an earlier version posted.");

        jira.reopen(ticket);

        assertThat(answerTo(ticket)).contains("dry run", "no plan was on record when it entered Open");
        assertThat(files()).isEqualTo(before);

        jira.reopen(ticket);

        assertThat(answerTo(ticket)).startsWith("Synced").contains("1 table created, 1 file moved");
    }

    @Test
    void aTableWhoseFolderHasGoneGetsANewPlan() {
        writeTable(careful + "orders/", 0);
        String ticket = planned();
        stack.lake.deleteAll(careful + "orders/");

        jira.reopen(ticket);

        assertThat(answerTo(ticket)).contains("the plan has changed for " + schema + "_orders.");
        assertNothingWasWritten();
    }

    @Test
    void aChangelogThatJiraRefusesIsNoApproval() {
        String ticket = planned();
        jira.intercept(request -> request.is("GET", "/changelog") ? HookDecision.refuse(403) : HookDecision.SERVE);

        jira.reopen(ticket);

        assertThat(answerTo(ticket)).contains("Cannot read the changelog of " + ticket + " because Jira answered 403");
        assertThat(jira.status(ticket)).isEqualTo(WAITING);
        assertNothingWasWritten();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{\"version\": 1, \"effects\": [null]}", "{\"version\": 99}"})
    void aRecordOfThePlanThatHasExpiredOrCannotBeReadGetsANewPlan(String content) {
        String ticket = planned();
        String key = keys(stack.workBucket(), "plans/" + ticket + "/").get(0);
        if (content.isEmpty()) {
            aws.s3().deleteObject(delete -> delete.bucket(stack.workBucket()).key(key));
        } else {
            aws.s3().putObject(put -> put.bucket(stack.workBucket()).key(key), RequestBody.fromString(content));
        }

        jira.reopen(ticket);

        assertThat(answerTo(ticket))
                .contains("dry run", content.isEmpty() ? "is no longer on record" : "cannot be read");
        assertNothingWasWritten();
    }

    @Test
    void aTicketWhosePlansCannotBeLookedForDoesNotRun() {
        writeTable("users");
        List<String> before = files();
        Gateway.Registration fault = aws.intercept((request, next) -> {
            if (request.query().getOrDefault("prefix", "").startsWith("plans/")) {
                throw new AwsError(403, "AccessDenied", "The request was refused.");
            }
            return next.send(request);
        });
        try (fault) {
            assertThat(answerTo(fileTicket())).contains("The execution failed in CrawlerStateCheck");
        }
        assertThat(files()).isEqualTo(before);
    }

    @Test
    void aRedriveLeavesATableWhosePlanHasChangedAndGoesOnWithTheOthers() {
        writeTable(careful + "orders/", 0);
        String ticket = file(WAITING, "careful", "crawler");
        answerTo(ticket);
        approveAndFailIn("CreateCrawler", ticket);
        addAColumn();
        writeTable(careful + "latecomers/", 0);

        stack.sandbox.latestFor(ticket).redrive();

        assertThat(answerTo(ticket)).contains("1 table failed, 1 created", "has changed since it was approved");
        assertThat(tables()).containsExactly(schema + "_orders");
        assertThat(keys(Deployed.BUCKET, careful)).contains(careful + "users/LOAD00000001.parquet");

        jira.reopen(ticket);
        assertThat(answerTo(ticket))
                .contains("the plan has changed for " + schema + "_latecomers, " + schema + "_users.");
    }

    @Test
    void aRunThatStoppedAfterItsMovesIsFinishedUnderTheSamePlan() {
        String ticket = file(WAITING, "careful", "crawler");
        answerTo(ticket);
        approveAndFailIn("RunCrawler", ticket);

        jira.reopen(ticket);

        assertThat(answerTo(ticket))
                .startsWith("Synced")
                .contains("1 table created")
                .doesNotContain("file moved");
    }

    @Test
    void everyStateOfAnApprovedRunCanBeRepeated() {
        String ticket = planned();
        Gateway.Registration twice = aws.intercept((request, next) -> {
            if (request.is("lambda", "Invoke")) {
                next.send(request);
            }
            return next.send(request);
        });
        try (twice) {
            jira.reopen(ticket);
            assertThat(answerTo(ticket)).startsWith("Synced").contains("1 table created, 1 file moved");
        }
        assertThat(jira.comments(ticket)).hasSize(2);
    }

    private void approveAndFailIn(String step, String ticket) {
        String function = stack.function(step).name();
        Gateway.Registration fault = aws.intercept((request, next) -> request.is("lambda", "Invoke")
                        && Functions.invokedBy(request).equals(function)
                ? new AwsResponse(
                        200, Map.of("x-amz-function-error", "Unhandled"), Json.bytes(Map.of("errorType", "Boom")))
                : next.send(request));
        try (fault) {
            jira.reopen(ticket);
            assertThat(answerTo(ticket)).contains("The execution failed in " + step);
        }
    }

    private void addAColumn() {
        put(careful + "users/" + changeFile(TODAY), "SELECT 'I' AS \"Op\", 21::BIGINT AS id, 'Pune' AS city");
    }

    /** A ticket that waits, with its plan posted. */
    private String planned() {
        String ticket = file(WAITING, "careful", "direct");
        answerTo(ticket);
        return ticket;
    }

    private String file(String status, String environment, String engine) {
        return jira.fileTicket(Map.of(
                "status",
                Map.of("name", status),
                JiraStandIn.ENVIRONMENT_FIELD,
                environment,
                JiraStandIn.REGION_FIELD,
                Map.of("value", "Mumbai (ap-south-1)"),
                JiraStandIn.SCHEMA_FIELD,
                schema,
                JiraStandIn.ENGINE_FIELD,
                engine));
    }

    private void assertNothingWasWritten() {
        assertThat(keys(Deployed.BUCKET, careful)).contains(careful + "users/LOAD00000001.parquet");
        assertThat(keys(Deployed.BUCKET, "careful/_gluesmith/")).noneMatch(key -> key.contains(schema + "/"));
        assertThat(tables()).isEmpty();
    }

    private List<String> tables() {
        return GlueTables.startingWith(aws.glue(), "careful", schema + "_")
                .map(Table::name)
                .toList();
    }

    private List<String> keys(String bucket, String prefix) {
        return aws.s3().listObjectsV2Paginator(list -> list.bucket(bucket).prefix(prefix)).contents().stream()
                .map(S3Object::key)
                .toList();
    }
}
