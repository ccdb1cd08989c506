package io.gluesmith.infra;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import software.amazon.awscdk.Aws;
import software.amazon.awscdk.Duration;
import software.amazon.awscdk.services.cloudwatch.ComparisonOperator;
import software.amazon.awscdk.services.cloudwatch.CreateAlarmOptions;
import software.amazon.awscdk.services.cloudwatch.Metric;
import software.amazon.awscdk.services.cloudwatch.MetricOptions;
import software.amazon.awscdk.services.cloudwatch.TreatMissingData;
import software.amazon.awscdk.services.cloudwatch.actions.SnsAction;
import software.amazon.awscdk.services.iam.PolicyStatement;
import software.amazon.awscdk.services.iam.ServicePrincipal;
import software.amazon.awscdk.services.lambda.Function;
import software.amazon.awscdk.services.sns.Topic;
import software.constructs.Construct;

/** The topic that operators subscribe to, and the alarms that publish to it. */
final class Alarms {

    /** How late a data point may be. */
    private static final int MINUTES_TO_ARRIVE = 10;

    private final Construct scope;
    private final String namespace;
    private final Topic topic;

    Alarms(Construct scope, String namespace) {
        this.namespace = namespace;
        this.scope = scope;
        this.topic = Topic.Builder.create(scope, "Alarms").enforceSsl(true).build();
        // A topic with a policy of its own loses the default one, which is what let alarms publish.
        topic.addToResourcePolicy(PolicyStatement.Builder.create()
                .principals(List.of(new ServicePrincipal("cloudwatch.amazonaws.com")))
                .actions(List.of("sns:Publish"))
                .resources(List.of(topic.getTopicArn()))
                .conditions(Map.of("StringEquals", Map.of("aws:SourceAccount", Aws.ACCOUNT_ID)))
                .build());
    }

    /** That of the stack's own metrics. */
    String namespace() {
        return namespace;
    }

    String topicArn() {
        return topic.getTopicArn();
    }

    /** Goes off whenever the metric is above zero. */
    void on(String id, Metric metric, String description) {
        on(id, metric, above(0), description);
    }

    /** Lambda stamps an error with its invocation's start, so the alarm looks back for as long as that may last. */
    void onErrors(String id, Function function, String description) {
        int minutes = requireNonNull(function.getTimeout()).toMinutes().intValue() + MINUTES_TO_ARRIVE;
        on(
                id,
                function.metricErrors(
                        MetricOptions.builder().period(Duration.minutes(1)).build()),
                above(0).evaluationPeriods(minutes).datapointsToAlarm(1),
                description);
    }

    void on(String id, Metric metric, CreateAlarmOptions.Builder condition, String description) {
        metric.createAlarm(scope, id, condition.alarmDescription(description).build())
                .addAlarmAction(new SnsAction(topic));
    }

    /** For one period, of a metric that has no data while nothing happens. */
    static CreateAlarmOptions.Builder above(int limit) {
        return CreateAlarmOptions.builder()
                .comparisonOperator(ComparisonOperator.GREATER_THAN_THRESHOLD)
                .threshold(limit)
                .evaluationPeriods(1)
                .treatMissingData(TreatMissingData.NOT_BREACHING);
    }
}
