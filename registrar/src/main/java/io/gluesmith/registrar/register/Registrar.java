package io.gluesmith.registrar.register;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.gluesmith.core.aws.client.Parallel;
import io.gluesmith.core.config.Configuration;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.text.Words;
import io.gluesmith.registrar.catalog.AddPartitionResult;
import io.gluesmith.registrar.catalog.CatalogTable;
import io.gluesmith.registrar.rules.RuleMatch;
import io.gluesmith.registrar.rules.RuleRecord;
import io.gluesmith.registrar.rules.Rules;
import io.gluesmith.registrar.rules.S3Key;
import io.gluesmith.registrar.store.FailedAction;
import io.gluesmith.registrar.store.RegistrarSettings;
import io.gluesmith.registrar.store.RuleStore;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Registers the partitions of new objects. It writes partitions and failure records and nothing else, so it can set off
 * no event. One instance serves one caller at a time, and is meant to outlive a call.
 */
public final class Registrar {

    private static final int THREADS = 8;
    private static final int KEYS_PER_ROUND = 10_000;

    private final RuleCatalog ruled;
    private final Router router;
    private final Optional<RuleStore> store;
    private final ExpiringCache<List<RuleRecord>> schemas;
    private final Clock clock;
    private final Map<CatalogTable, TableWriter> writers = new ConcurrentHashMap<>();

    /**
     * What a backfill came to.
     *
     * @param failed folders
     * @param ignored files outside every search path, or without a table record
     */
    public record Totals(long files, long created, long failed, long ignored) {}

    public Registrar(Configuration configuration, RegistrarClients accounts, Clock clock) {
        this.ruled = new RuleCatalog(accounts, configuration.find(RegistrarSettings.SECTION));
        this.router = new Router(configuration, accounts, ruled);
        this.store = configuration
                .find(RegistrarSettings.SECTION)
                .map(settings -> new RuleStore(accounts.dynamo(), settings));
        this.schemas =
                new ExpiringCache<>(clock, () -> store.map(RuleStore::schemas).orElse(List.of()));
        this.clock = clock;
    }

    /**
     * Replays stored failures, then registers these objects.
     *
     * @return the folders that are neither registered nor stored as failures, whose events must come again
     */
    public Set<S3Folder> handle(List<S3Key> objects, RegistrationListener observer) {
        if (store.isEmpty()) {
            return register(route(objects, List.of()), observer).failures().stream()
                    .map(failure -> failure.object().folder())
                    .collect(toSet());
        }
        if (ruled.isHive()) {
            // A partition that went to the host of a minute ago would be lost with that cluster.
            schemas.forget();
        }
        RuleStore.Contents contents = store.get().contents();
        FailureStore failureStore = new FailureStore(store.get(), contents.failures(), clock, observer);
        Set<S3Folder> busy = objects.stream().map(S3Key::folder).collect(toSet());
        replay(
                contents,
                record -> !record.givenUp() || busy.contains(record.object().folder()),
                failureStore,
                observer);
        return failureStore.add(
                register(route(objects, contents.tables()), observer).failures());
    }

    /** Replays every stored failure, those that were given up too. */
    public void retry(RegistrationListener observer) {
        RuleStore.Contents contents = store.orElseThrow().contents();
        replay(contents, record -> true, new FailureStore(store.get(), contents.failures(), clock, observer), observer);
    }

    /** Registers objects that are already there. Failures are told to the observer and not stored. */
    public Totals backfill(Stream<S3Key> objects, RegistrationListener observer) {
        List<RuleRecord> tables = store.orElseThrow().contents().tables();
        return Parallel.chunks(objects, KEYS_PER_ROUND)
                .map(chunk -> {
                    RoutedObjects routes = route(chunk, tables);
                    RegistrationResult result = register(routes, observer);
                    return new Totals(
                            chunk.size(),
                            result.created(),
                            result.failures().size(),
                            routes.strays().size());
                })
                .reduce(
                        new Totals(0, 0, 0, 0),
                        (sum, more) -> new Totals(
                                sum.files() + more.files(),
                                sum.created() + more.created(),
                                sum.failed() + more.failed(),
                                sum.ignored() + more.ignored()));
    }

    private void replay(
            RuleStore.Contents contents,
            Predicate<FailedAction> due,
            FailureStore failureStore,
            RegistrationListener observer) {
        List<FailedAction> records = contents.failures().stream().filter(due).toList();
        RoutedObjects routes = route(records.stream().map(FailedAction::object).toList(), contents.tables());
        // A partition is still owed when its rule has gone.
        List<RegistrationFailure> misfits = new ArrayList<>(routes.misfits());
        routes.strays().forEach((object, why) -> misfits.add(RegistrationFailure.withoutTable(object, why.reason())));
        failureStore.settle(
                records,
                register(new RoutedObjects(routes.claims(), misfits, Map.of()), observer)
                        .failures());
    }

    private RoutedObjects route(List<S3Key> objects, List<RuleRecord> tables) {
        Function<List<RuleRecord>, Rules> with = schemaRecords -> new Rules(
                Stream.concat(schemaRecords.stream(), tables.stream()).toList(),
                store.map(rules -> rules.settings().cluster()));
        return router.route(objects, with.apply(schemas.get(known -> router.suffice(with.apply(known), objects))));
    }

    /** The result has one failure to a folder: one that may pass, if there is such, so that it is not given up. */
    private RegistrationResult register(RoutedObjects routes, RegistrationListener observer) {
        routes.strays().entrySet().stream()
                .filter(stray -> stray.getValue().cause() == RuleMatch.Cause.NO_TABLE_RECORD)
                .findFirst()
                .ifPresent(stray -> observer.info(stray.getValue().reason()));
        Map<CatalogTable, List<TableClaim>> byTable =
                routes.claims().stream().collect(groupingBy(TableClaim::table, LinkedHashMap::new, toList()));
        RegistrationResult written;
        try {
            written = RegistrationResult.sum(
                    Parallel.map(List.copyOf(byTable.values()), THREADS, claims -> write(claims, observer)));
        } finally {
            ruled.disconnect();
        }
        Map<S3Folder, RegistrationFailure> failures = new LinkedHashMap<>();
        Stream.concat(routes.misfits().stream(), written.failures().stream())
                .forEach(failure -> failures.merge(
                        failure.object().folder(),
                        failure,
                        (one, other) -> other.mayPass() && !one.mayPass() ? other : one));
        failures.values().forEach(failure -> observer.error(failure.reason()));
        return new RegistrationResult(written.created(), List.copyOf(failures.values()));
    }

    private RegistrationResult write(List<TableClaim> claims, RegistrationListener observer) {
        if (observer.outOfTime().getAsBoolean()) {
            return TableWriter.failAll(claims, new AddPartitionResult.Problem("The invocation ran out of time.", true));
        }
        CatalogTable table = claims.get(0).table();
        RegistrationResult result = writers.computeIfAbsent(table, unused -> new TableWriter(table, clock))
                .register(claims);
        if (result.created() > 0) {
            observer.info("Registered %s in %s.".formatted(Words.count(result.created(), "partition"), table.label()));
        }
        return result;
    }
}
