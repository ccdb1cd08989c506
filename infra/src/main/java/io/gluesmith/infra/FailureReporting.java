package io.gluesmith.infra;

import java.util.List;
import java.util.Map;
import software.amazon.awscdk.Duration;
import software.amazon.awscdk.services.cloudwatch.MetricOptions;
import software.amazon.awscdk.services.events.EventField;
import software.amazon.awscdk.services.events.EventPattern;
import software.amazon.awscdk.services.events.Rule;
import software.amazon.awscdk.services.events.RuleTargetInput;
import software.amazon.awscdk.services.events.Schedule;
import software.amazon.awscdk.services.events.targets.LambdaFunction;
import software.amazon.awscdk.services.lambda.Function;
import software.amazon.awscdk.services.logs.FilterPattern;
import software.amazon.awscdk.services.logs.MetricFilter;
import software.amazon.awscdk.services.stepfunctions.StateMachine;
import software.constructs.Construct;

/** Who hears of a run that went wrong: its ticket through an EventBridge rule, and operators through alarms. */
final class FailureReporting {

    private FailureReporting() {}

    static void report(Construct scope, StateMachine machine, Function reporter, Alarms alarms) {
        Rule.Builder.create(scope, "FailedExecutions")
                .eventPattern(EventPattern.builder()
                        .source(List.of("aws.states"))
                        .detailType(List.of("Step Functions Execution Status Change"))
                        .detail(Map.of(
                                "stateMachineArn", List.of(machine.getStateMachineArn()),
                                "status", List.of("FAILED", "TIMED_OUT", "ABORTED")))
                        .build())
                .targets(List.of(new LambdaFunction(reporter)))
                .build();

        alarms.on(
                "ExecutionFailed",
                machine.metricFailed(),
                "A Gluesmith execution failed. Its ticket or its output says why.");
        alarms.on(
                "ExecutionTimedOut", machine.metricTimedOut(), "A Gluesmith execution ran for two days and was ended.");
        alarms.on(
                "ExecutionAborted",
                machine.metricAborted(),
                "A Gluesmith execution was stopped before it had finished.");
        // Whatever keeps UpdateJiraTicket from answering fails the execution, so the last try is always this
        // function's.
        alarms.onErrors("TicketNotUpdated", reporter, "Gluesmith could not answer a ticket. Run gluesmith doctor.");
    }

    /** Step Functions sends its events only as a best effort. */
    static void lookForUnansweredTickets(Construct scope, Function reporter) {
        Rule.Builder.create(scope, "UnansweredTickets")
                .schedule(Schedule.rate(Duration.minutes(30)))
                .targets(List.of(LambdaFunction.Builder.create(reporter)
                        .event(RuleTargetInput.fromObject(Map.of("time", EventField.getTime())))
                        .build()))
                .build();
    }

    /** The run has succeeded by then, so only the log shows that its ticket still looks open. */
    static void reportUnmovedTickets(List<Function> answering, Alarms alarms) {
        List<MetricFilter> filters = answering.stream()
                .map(function -> MetricFilter.Builder.create(function, "UnmovedTickets")
                        .logGroup(function.getLogGroup())
                        .filterPattern(FilterPattern.stringValue("$.message", "=", "Cannot move *"))
                        .metricNamespace(alarms.namespace())
                        .metricName("TicketsNotMoved")
                        .build())
                .toList();
        alarms.on(
                "TicketNotMoved",
                filters.get(0).metric(MetricOptions.builder().statistic("Sum").build()),
                "Gluesmith answered a ticket, but could not change its status. Its account needs the Transition Issues permission; run gluesmith doctor.");
    }
}
