package io.gluesmith.jira;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gluesmith.core.model.report.Report;
import io.gluesmith.core.model.report.ReportText;
import io.gluesmith.jira.JiraSettings.Edition;
import io.gluesmith.jira.TicketAnswers.Move;
import io.gluesmith.jira.TicketAnswers.Result;
import io.gluesmith.sandbox.jira.HookDecision;
import io.gluesmith.sandbox.jira.JiraRequest;
import io.gluesmith.sandbox.jira.JiraStandIn;
import io.gluesmith.sandbox.jira.JiraStandIn.AnonymousAccess;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@EnumSource(Edition.class)
class TicketAnswersTest {
    private static final URI LINK = URI.create("https://example.com/run");

    @AutoClose
    private final JiraStandIn jira;

    private final String ticket;
    private final List<Duration> waits = new ArrayList<>();
    private final TicketAnswers answers;

    TicketAnswersTest(Edition edition) {
        jira = JiraStandIn.start(edition);
        ticket = jira.fileTicket("prod", "ap-south-1", "shop");
        answers = new TicketAnswers(jira.settings(), JiraSecret.parse(jira.secretJson()), waits::add);
    }

    @Test
    void tellsWhatHappenedAndMovesTheTicket() {
        assertThat(answer(Reports.ordinary())).isEqualTo(new Result(Move.MOVED, List.of()));

        assertThat(jira.status(ticket)).isEqualTo("Executed");
        assertThat(jira.attachments(ticket)).isEmpty();
        assertThat(jira.comments(ticket)).containsExactly(Reports.ordinary().headline() + """


                shop_loan: in conflict

                s3://cdc/shop/loan/

                - Conflict: Column due is date, but new files hold string.
                - Warning: notes.txt is not Parquet.
                - 1 new column: rate decimal(5,2)
                - Retyped column id from int to bigint
                - Change: range starts at 2023/02/01

                    SELECT * FROM lake.shop_loan LIMIT 10

                shop_users: created

                s3://cdc/shop/users/

                - 2 columns: id int, users string
                - Moved LOAD1.parquet to 2023/02/22/LOAD1.parquet
                - and 2 more files

                    SELECT * FROM lake.shop_users LIMIT 10

                Each table is a change log: one row per change, not one per source row. For a _current view with the rows as they are now, set primaryKey or sourceColumns in gluesmith.yaml.

                1 other table is unchanged.

                Open the Gluesmith execution: https://example.com/run""");
    }

    @Test
    void showsHostileNamesAsTheyAre() {
        String name = "*a* [~admin] !x.png! {noformat} \\\\ (x) }} https://example.com";

        answer(Reports.creating(name));

        assertThat(jira.comments(ticket).get(0))
                .contains("shop_" + name + ": created", "id int, " + name + " string", "lake.shop_" + name + " LIMIT");
    }

    @Test
    void answersOncePerIdEvenPastAPageOfOtherComments() {
        for (int i = 0; i < 120; i++) {
            jira.addComment(ticket, "Any news?");
        }
        answer(Reports.refused("No such schema."));

        assertThat(answer(Reports.refused("No such schema.")).move()).isEqualTo(Move.ALREADY_THERE);
        assertThat(jira.comments(ticket)).hasSize(121);
        assertThat(jira.status(ticket)).isEqualTo("Not Executed");

        answers.answer(ticket, "another run", Reports.ordinary(), LINK);
        assertThat(jira.comments(ticket)).hasSize(122);
        assertThat(jira.status(ticket)).isEqualTo("Executed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/attachments", "/comment", "/transitions"})
    void writesOnceWhenAReplyIsLost(String write) {
        Predicate<JiraRequest> takesEffect = request -> request.is("POST", write) && !asksForAResolution(request);
        jira.intercept(request -> takesEffect.test(request) ? HookDecision.LOSE_REPLY : HookDecision.SERVE);
        Report report = Reports.tooLongForAComment();

        assertThat(answer(report).warnings()).isEmpty();

        assertThat(waits).hasSize(1);
        assertThat(jira.requests()).filteredOn(takesEffect).hasSize(1);
        assertThat(jira.status(ticket)).isEqualTo("Executed");
        assertThat(jira.attachments(ticket)).singleElement().satisfies(file -> {
            assertThat(file.content()).isEqualTo(ReportText.of(report));
            assertThat(jira.comments(ticket))
                    .singleElement()
                    .asString()
                    .contains("This is a summary. The full report is attached as " + file.fileName() + ".");
        });
    }

    private static boolean asksForAResolution(JiraRequest request) {
        return request.body().equals("{\"transition\":{\"id\":\"15\"}}");
    }

    @Test
    void finishesAnAnswerThatAnOutageCutShort() {
        jira.intercept(request -> request.is("POST", "/comment") ? HookDecision.refuse(503) : HookDecision.SERVE);
        assertThatThrownBy(() -> answer(Reports.tooLongForAComment()))
                .hasMessage("Cannot comment on DATA-1 because Jira answered 503 (The request was refused.)."
                        + " Try again later.")
                .matches(failure -> ((JiraException) failure).retryable());
        assertThat(jira.status(ticket)).isEqualTo("Open");

        jira.intercept(request -> HookDecision.SERVE);
        answer(Reports.tooLongForAComment());

        assertThat(jira.attachments(ticket)).hasSize(1);
        assertThat(jira.comments(ticket)).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {403, 413, 500})
    void commentsEvenWhenTheAttachmentIsRefused(int status) {
        jira.intercept(
                request -> request.is("POST", "/attachments") ? HookDecision.refuse(status) : HookDecision.SERVE);

        Result result = answer(Reports.tooLongForAComment());

        String why = "Cannot attach a file to DATA-1 because Jira answered " + status;
        assertThat(result.warnings()).singleElement().asString().startsWith(why);
        assertThat(jira.comments(ticket)).singleElement().asString().contains("The full report is missing: " + why);
        assertThat(jira.status(ticket)).isEqualTo("Executed");
    }

    @Test
    void waitsAsLongAsJiraAsks() {
        once("/comment", () -> HookDecision.refuse(429, Duration.ofSeconds(17)));

        answer(Reports.ordinary());

        assertThat(waits).singleElement().matches(wait -> wait.toSeconds() == 17);
        assertThat(jira.comments(ticket)).hasSize(1);
    }

    @Test
    void repeatsATransitionThatCollided() {
        once("/transitions", () -> HookDecision.refuse(409));

        assertThat(answer(Reports.ordinary()).move()).isEqualTo(Move.MOVED);
        assertThat(jira.status(ticket)).isEqualTo("Executed");
    }

    @Test
    void acceptsThatSomeoneElseMadeTheTransitionFirst() {
        once("/transitions", () -> {
            answer(Reports.ordinary());
            return HookDecision.SERVE;
        });

        assertThat(answer(Reports.ordinary()).move()).isEqualTo(Move.ALREADY_THERE);
    }

    @Test
    void commentsOnAClosedTicketAndLeavesItClosed() {
        jira.closeTicket(ticket);

        assertThat(answer(Reports.ordinary()).move()).isEqualTo(Move.KEPT);
        assertThat(jira.comments(ticket)).hasSize(1);
        assertThat(jira.status(ticket)).isEqualTo("Closed");
    }

    @Test
    void saysWhenTheWorkflowLacksTheTransition() {
        jira.removeTransitionTo("Executed");

        assertThat(answer(Reports.ordinary()).warnings())
                .singleElement()
                .asString()
                .startsWith("Cannot move DATA-1 to Executed because Jira offers no transition to that status.");
        assertThat(jira.status(ticket)).isEqualTo("Open");
    }

    @Test
    void usesTheConfiguredStatusInAnyLetterCase() {
        JiraSettings usual = jira.settings();
        JiraSettings.Statuses statuses = new JiraSettings.Statuses("Open", "NOT EXECUTED", "Executed", "Waiting");
        JiraSettings swapped = new JiraSettings(
                usual.url(), usual.edition(), usual.secret(), usual.project(), usual.fields(), statuses);

        new TicketAnswers(swapped, JiraSecret.parse(jira.secretJson())).answer(ticket, "a", Reports.ordinary(), LINK);

        assertThat(jira.status(ticket)).isEqualTo("Not Executed");
    }

    @ParameterizedTest
    @EnumSource(AnonymousAccess.class)
    void recognisesAnExpiredTokenBehindA200OrA404(AnonymousAccess access) {
        jira.expireToken(access);

        assertThatThrownBy(() -> answer(Reports.ordinary()))
                .hasMessage("Cannot read the comments of DATA-1 because Jira did not accept the token, which may have"
                        + " expired. Put a valid one in the secret gluesmith/jira.")
                .matches(failure -> !((JiraException) failure).retryable());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "hunter2", "hunter2\\nx", "hunter2…"})
    void blamesAnUnusableTokenWithoutShowingIt(String token) {
        JiraSecret secret = JiraSecret.parse(jira.secretJson().replace(JiraStandIn.TOKEN, token));

        assertThatThrownBy(
                        () -> new TicketAnswers(jira.settings(), secret).answer(ticket, "a", Reports.ordinary(), LINK))
                .isInstanceOf(JiraException.class)
                .hasMessageContainingAll("token", "gluesmith/jira")
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "10001", "DATA-1/../DATA-2", "DATA-1?x=", "DATA-1\n"})
    void sendsNothingForAKeyThatIsNotOne(String key) {
        assertThatThrownBy(() -> answers.answer(key, "a", Reports.ordinary(), LINK))
                .hasMessageEndingWith("because that is not a ticket key. Give a key such as DATA-123.");
        assertThat(jira.requests()).isEmpty();
    }

    private Result answer(Report report) {
        return answers.answer(ticket, "a run", report, LINK);
    }

    private void once(String write, Supplier<HookDecision> handling) {
        AtomicBoolean spent = new AtomicBoolean();
        jira.intercept(
                request -> request.is("POST", write) && !spent.getAndSet(true) ? handling.get() : HookDecision.SERVE);
    }
}
