package io.gluesmith.lambdas.watch;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.gluesmith.core.aws.client.AwsException;
import io.gluesmith.core.config.Target;
import io.gluesmith.core.state.folder.UnreadableStateException;
import io.gluesmith.lambdas.runtime.Invocation;
import io.gluesmith.lambdas.runtime.JsonHandler;
import io.gluesmith.registrar.events.CreatedObject;
import io.gluesmith.registrar.events.SqsBatch;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import software.amazon.awssdk.core.exception.SdkException;

/** The function behind the queue of a lake's events. A message is acknowledged once what it calls for is stored. */
public final class WatchFiles extends JsonHandler<SqsBatch, SqsBatch.Reply> {
    private final Map<String, LakeWatch> watches = new HashMap<>();

    public WatchFiles() {
        super(SqsBatch.class);
    }

    @Override
    protected SqsBatch.Reply handle(SqsBatch batch, Invocation call) {
        return batch.deliver(
                call.log()::error,
                events -> deployment.configuration().watchedTargets().stream()
                        .flatMap(target -> watch(target, events, call))
                        .collect(toSet()));
    }

    /** Returns the events that must come again. */
    private Stream<CreatedObject> watch(Target target, List<CreatedObject> events, Invocation call) {
        List<NewLakeFile> arrivals = events.stream()
                .distinct()
                .flatMap(event -> NewLakeFile.in(target, event).stream())
                .toList();
        Set<NewLakeFile> open = new HashSet<>(arrivals);
        Instant now = Instant.now();
        attempt(call, () -> {
            LakeWatch.Findings findings = watches.computeIfAbsent(
                            target.label(), label -> new LakeWatch(target, deployment.clients(target)))
                    .judge(arrivals, call, now);
            findings.judged().stream()
                    .filter(not(findings.needs()::containsKey))
                    .forEach(open::remove);
            findings.needs().keySet().stream()
                    .collect(groupingBy(NewLakeFile::schema))
                    .forEach((schema, own) -> attempt(call, () -> {
                        new SyncDispatcher(deployment, target, schema, call.log())
                                .dispatch(
                                        own.stream().map(findings.needs()::get).toList(), now);
                        own.forEach(open::remove);
                    }));
        });
        return open.stream().map(NewLakeFile::event);
    }

    /** One lake or schema that cannot be reached must not hold up the others. */
    private static void attempt(Invocation call, Runnable work) {
        try {
            work.run();
        } catch (AwsException | SdkException | UnreadableStateException e) {
            call.log().error(e.getMessage() + " Its events will come again.");
        }
    }
}
