package io.gluesmith.jira;

import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.jira.JiraSettings.Edition;
import io.gluesmith.sandbox.jira.JiraStandIn;
import java.net.URI;
import java.time.Instant;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What each edition's records say of a ticket that begins in Open. */
@ParameterizedClass
@EnumSource(Edition.class)
class TicketApprovalsTest {
    private static final URI LINK = URI.create("https://example.com/run");

    private final JiraStandIn jira;
    private final TicketAnswers answers;
    private final String ticket;

    TicketApprovalsTest(Edition edition) {
        jira = JiraStandIn.start(edition);
        answers = new TicketAnswers(jira.settings(), JiraSecret.parse(jira.secretJson()));
        ticket = jira.fileTicket(Map.of(JiraStandIn.SCHEMA_FIELD, "shop"));
    }

    @AfterEach
    void stop() {
        jira.close();
    }

    @Test
    void neitherItsCreationNorAnEditIsAnApproval() {
        showPlan("first");
        jira.edit(ticket, JiraStandIn.SCHEMA_FIELD, "billing");

        assertThat(approval()).isEqualTo(new TicketApproval.Absent("Jira records no transition of it into Open."));
    }

    @Test
    void anApprovalIsForTheLastPlanBeforeIt() {
        showPlan("first");
        showPlan("second");
        approve();
        showPlan("too late");

        assertThat(approval()).isEqualTo(new TicketApproval.Given("second"));
    }

    @Test
    void itIsFoundAmongMoreChangesThanOneReplyHolds() {
        showPlan("first");
        IntStream.range(0, 60).forEach(i -> jira.edit(ticket, "summary", "Before " + i));
        approve();
        IntStream.range(0, 110).forEach(i -> jira.edit(ticket, "summary", "After " + i));

        assertThat(approval()).isEqualTo(new TicketApproval.Given("first"));
    }

    @Test
    void anAnswerThatIsNotMarkedAsAPlanIsNoneAsThoseOfEarlierVersionsAreNot() {
        answers.answer(ticket, "a run", Reports.ordinary(), LINK);
        approve();

        assertThat(approval()).isEqualTo(new TicketApproval.Doubtful("no plan was on record when it entered Open."));
    }

    @Test
    void aMoveIsNoApprovalUntilATransitionFollowsIt() {
        showPlan("first");
        jira.askForApproval(ticket);
        jira.retypeIntoOpen(ticket);
        assertThat(approval())
                .isEqualTo(new TicketApproval.Doubtful(
                        "it was moved to another project, type or workflow, and has not been approved since."));

        approve();
        assertThat(approval()).isEqualTo(new TicketApproval.Given("first"));
    }

    @Test
    void anApprovalEndsWhenTheTicketLeavesOpen() {
        showPlan("first");
        approve();
        jira.closeTicket(ticket);

        assertThat(approval()).isEqualTo(new TicketApproval.Absent("it is not in Open."));
    }

    @Test
    void aTicketThatMustBeApprovedAgainGoesBackToWaitingOrElseToNotExecuted() {
        answers.askAgain(ticket, "first", Reports.ordinary(), LINK);
        assertThat(jira.status(ticket)).isEqualTo("Waiting for approval");

        jira.reopen(ticket);
        jira.removeTransitionTo("Waiting for approval");
        answers.askAgain(ticket, "second", Reports.ordinary(), LINK);
        assertThat(jira.status(ticket)).isEqualTo("Not Executed");

        jira.closeTicket(ticket);
        assertThat(answers.askAgain(ticket, "third", Reports.ordinary(), LINK).move())
                .isEqualTo(TicketAnswers.Move.KEPT);
    }

    private void showPlan(String answerId) {
        answers.showPlan(ticket, answerId, Reports.ordinary(), LINK);
        awaitNextMillisecond();
    }

    private void approve() {
        jira.askForApproval(ticket);
        jira.reopen(ticket);
    }

    /** Jira's times have no finer unit, and a plan that ties with its approval does not count. */
    private static void awaitNextMillisecond() {
        long now = Instant.now().toEpochMilli();
        while (Instant.now().toEpochMilli() == now) {
            Thread.onSpinWait();
        }
    }

    private TicketApproval approval() {
        return new TicketApprovals(jira.settings(), JiraSecret.parse(jira.secretJson())).of(ticket);
    }
}
