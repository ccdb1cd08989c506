package io.gluesmith.registrar.register;

import io.gluesmith.core.config.Configuration;
import io.gluesmith.core.config.Target;
import io.gluesmith.registrar.rules.RuleMatch;
import io.gluesmith.registrar.rules.Rules;
import io.gluesmith.registrar.rules.S3Key;
import io.gluesmith.registrar.store.RegistrarSettings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.services.glue.GlueClient;

/** Says which tables claim an object: those of synced lakes, and the one that a key rule names. */
final class Router {

    private final List<Target> lakes;
    private final RegistrarClients accounts;
    private final RuleCatalog ruled;
    private final List<String> ruleBuckets;
    private final Map<Target, GlueClient> catalogs = new HashMap<>();

    Router(Configuration configuration, RegistrarClients accounts, RuleCatalog ruled) {
        this.ruled = ruled;
        this.lakes = configuration.registeringTargets();
        this.accounts = accounts;
        this.ruleBuckets = configuration
                .find(RegistrarSettings.SECTION)
                .map(RegistrarSettings::buckets)
                .orElse(List.of());
    }

    RoutedObjects route(Collection<S3Key> objects, Rules rules) {
        RoutedObjects routes = new RoutedObjects(new ArrayList<>(), new ArrayList<>(), new LinkedHashMap<>());
        for (S3Key object : objects) {
            lakes.forEach(lake -> routes.claims().addAll(SyncedClaim.of(object, lake, this::catalog)));
            RuleMatch match = match(object, rules);
            if (match instanceof RuleMatch.Split split) {
                routes.claims().add(new RuleClaim(object, ruled.table(rules, split.database(), split.table()), split));
            } else if (match instanceof RuleMatch.Misfit misfit) {
                routes.misfits().add(RegistrationFailure.withoutTable(object, misfit.reason()));
            } else if (match instanceof RuleMatch.Ignored ignored
                    && ignored.cause() != RuleMatch.Cause.HIDDEN
                    && lakes.stream().noneMatch(lake -> lake.lake().contains(object.folder()))) {
                routes.strays().put(object, ignored);
            }
        }
        return routes;
    }

    /** Whether newer rules could have nothing to add: these place every file of their buckets. */
    boolean suffice(Rules rules, Collection<S3Key> objects) {
        return objects.stream()
                .filter(object -> ruleBuckets.contains(object.bucket()))
                .map(rules::match)
                .allMatch(match -> match instanceof RuleMatch.Split
                        || (match instanceof RuleMatch.Ignored ignored && ignored.cause() == RuleMatch.Cause.HIDDEN));
    }

    private RuleMatch match(S3Key object, Rules rules) {
        return ruleBuckets.contains(object.bucket())
                ? rules.match(object)
                : new RuleMatch.Ignored(
                        RuleMatch.Cause.OUTSIDE_SEARCH_PATHS, object.uri() + " is in none of the registrar's buckets.");
    }

    private GlueClient catalog(Target lake) {
        return catalogs.computeIfAbsent(lake, accounts.glueOfTarget());
    }
}
