package io.gluesmith.infra;

import io.gluesmith.core.config.Configuration;
import io.gluesmith.core.config.Target;
import io.gluesmith.registrar.store.RegistrarSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import software.amazon.awscdk.Aws;
import software.amazon.awscdk.Duration;
import software.amazon.awscdk.services.cloudwatch.MetricOptions;
import software.amazon.awscdk.services.events.Rule;
import software.amazon.awscdk.services.events.RuleTargetInput;
import software.amazon.awscdk.services.events.Schedule;
import software.amazon.awscdk.services.events.targets.LambdaFunction;
import software.amazon.awscdk.services.iam.PolicyStatement;
import software.amazon.awscdk.services.iam.ServicePrincipal;
import software.amazon.awscdk.services.lambda.Function;
import software.amazon.awscdk.services.logs.FilterPattern;
import software.amazon.awscdk.services.logs.MetricFilter;
import software.constructs.Construct;

/**
 * The way of an S3 event to a partition: EventBridge, a queue and a function. The buckets and the DynamoDB tables are
 * their owners', so the stack only names them.
 */
final class PartitionEvents {

    /** A queue's policy holds 8,192 bytes. With more buckets than this it names only their owners. */
    private static final int MOST_NAMED_BUCKETS = 60;

    private final Construct scope;
    private final EventQueues events;

    PartitionEvents(Construct scope, Configuration configuration, Functions functions, Alarms alarms) {
        // Search paths change without a deployment, so a bucket with key rules is watched whole.
        List<String> ruled = configuration
                .find(RegistrarSettings.SECTION)
                .map(RegistrarSettings::buckets)
                .orElse(List.of());
        List<Target> targets = configuration.registeringTargets();
        this.scope = scope;
        this.events = new EventQueues(scope, "", targets.stream().map(Target::lake), ruled);
        acceptNotifications(ruled, targets);

        Function function = functions.create(spec(configuration));
        configuration
                .find(RegistrarSettings.SECTION)
                .flatMap(RegistrarSettings::vpc)
                .ifPresent(vpc -> Functions.attach(function, vpc));
        events.feed(function);
        if (configuration.find(RegistrarSettings.SECTION).isPresent()) {
            replayWhenIdle(function);
        }
        watch(function, alarms);
    }

    EventQueues events() {
        return events;
    }

    private void acceptNotifications(List<String> ruled, List<Target> targets) {
        Set<String> buckets = new TreeSet<>(ruled);
        targets.forEach(target -> buckets.add(target.lake().bucket()));
        List<String> arns = (buckets.size() > MOST_NAMED_BUCKETS ? Stream.of("*") : buckets.stream())
                .map(bucket -> "arn:" + Aws.PARTITION + ":s3:::" + bucket)
                .toList();
        List<String> owners = Stream.concat(
                        Stream.of(Aws.ACCOUNT_ID),
                        targets.stream().flatMap(target -> target.access().account().stream()))
                .distinct()
                .toList();
        events.common()
                .addToResourcePolicy(PolicyStatement.Builder.create()
                        .principals(List.of(new ServicePrincipal("s3.amazonaws.com")))
                        .actions(List.of("sqs:SendMessage"))
                        .resources(List.of(events.common().getQueueArn()))
                        .conditions(new TreeMap<>(Map.of(
                                "ArnLike",
                                Map.of("aws:SourceArn", arns),
                                "StringEquals",
                                Map.of("aws:SourceAccount", owners))))
                        .build());
    }

    private Functions.Spec spec(Configuration configuration) {
        List<Grant> grants = new ArrayList<>(RegistrarGrants.of(configuration));
        grants.add(events.receive());
        return new Functions.Spec(
                "RegisterPartitions",
                "partitions.RegisterPartitions",
                Functions.ROLE_PATH,
                EventQueues.FUNCTION_TIMEOUT,
                Map.of(),
                grants);
    }

    /** Otherwise a failure stored with the day's last file would wait for the next day's first. */
    private void replayWhenIdle(Function function) {
        Rule.Builder.create(scope, "ReplayFailures")
                .schedule(Schedule.rate(Duration.minutes(15)))
                .targets(List.of(LambdaFunction.Builder.create(function)
                        .event(RuleTargetInput.fromObject(Map.of("Records", List.of())))
                        .build()))
                .build();
    }

    private void watch(Function function, Alarms alarms) {
        events.alarmOnLosses(alarms, "partitions may be missing");
        alarms.onErrors(
                "RegistrarFailed",
                function,
                "The function that registers partitions failed. Its events will come again; its log says why.");
        MetricFilter errors = MetricFilter.Builder.create(scope, "RegistrationErrors")
                .logGroup(function.getLogGroup())
                .filterPattern(FilterPattern.stringValue("$.level", "=", "ERROR"))
                .metricNamespace(alarms.namespace())
                .metricName("RegistrationErrors")
                .build();
        alarms.on(
                "PartitionNotRegistered",
                errors.metric(MetricOptions.builder().statistic("Sum").build()),
                "A partition could not be registered. The function's log, or gluesmith rules failed, says why.");
    }
}
