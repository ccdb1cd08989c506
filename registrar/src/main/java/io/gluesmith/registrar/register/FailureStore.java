package io.gluesmith.registrar.register;

import static java.util.stream.Collectors.toSet;

import io.gluesmith.core.aws.client.AwsException;
import io.gluesmith.core.aws.client.Parallel;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.registrar.store.FailedAction;
import io.gluesmith.registrar.store.RuleStore;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The failure records, as read at the start of an invocation and changed since. There is at most one to a folder. */
final class FailureStore {

    private static final int THREADS = 8;

    private final RuleStore store;
    private final Clock clock;
    private final RegistrationListener observer;
    private final Map<S3Folder, FailedAction> records = new ConcurrentHashMap<>();

    FailureStore(RuleStore store, List<FailedAction> stored, Clock clock, RegistrationListener observer) {
        this.store = store;
        this.clock = clock;
        this.observer = observer;
        stored.forEach(record -> records.put(record.object().folder(), record));
    }

    /** Stores what a replay came to: a record goes only when its object met with no failure. */
    void settle(List<FailedAction> replayed, List<RegistrationFailure> failures) {
        Set<S3Folder> failed =
                failures.stream().map(failure -> failure.object().folder()).collect(toSet());
        List<FailedAction> done = replayed.stream()
                .filter(record -> !failed.contains(record.object().folder()))
                .toList();
        Parallel.map(
                done,
                THREADS,
                record -> attempt(record, () -> {
                    store.remove(record);
                    records.remove(record.object().folder());
                }));
        save(failures);
    }

    /** Stores new failures, and returns the folders for which that could not be done. */
    Set<S3Folder> add(List<RegistrationFailure> failures) {
        return save(failures.stream()
                .filter(failure -> !records.containsKey(failure.object().folder()))
                .toList());
    }

    private Set<S3Folder> save(List<RegistrationFailure> failures) {
        return Parallel.map(failures, THREADS, this::save).stream()
                .flatMap(Optional::stream)
                .collect(toSet());
    }

    private Optional<S3Folder> save(RegistrationFailure failure) {
        S3Folder folder = failure.object().folder();
        Optional<FailedAction> earlier = Optional.ofNullable(records.get(folder));
        FailedAction record = failure.after(earlier, clock.instant());
        boolean saved = earlier.equals(Optional.of(record))
                || attempt(record, () -> {
                    store.save(record);
                    records.put(folder, record);
                });
        return saved ? Optional.empty() : Optional.of(folder);
    }

    private boolean attempt(FailedAction record, Runnable write) {
        try {
            write.run();
            return true;
        } catch (AwsException e) {
            observer.error("Cannot write the failure record of %s. %s"
                    .formatted(record.object().uri(), e.reason()));
            return false;
        }
    }
}
