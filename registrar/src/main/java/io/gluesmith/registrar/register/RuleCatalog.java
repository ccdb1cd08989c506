package io.gluesmith.registrar.register;

import io.gluesmith.registrar.catalog.AddPartitionResult;
import io.gluesmith.registrar.catalog.CatalogException;
import io.gluesmith.registrar.catalog.CatalogTable;
import io.gluesmith.registrar.catalog.GlueTable;
import io.gluesmith.registrar.hive.HiveServer;
import io.gluesmith.registrar.hive.HiveTable;
import io.gluesmith.registrar.rules.RuleRecord;
import io.gluesmith.registrar.rules.Rules;
import io.gluesmith.registrar.store.RegistrarSettings;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The catalog of the tables that key rules name: Glue, or the HiveServer2 that the cluster's record names just now. */
final class RuleCatalog {
    private final RegistrarClients accounts;
    private final Optional<RegistrarSettings> settings;
    private final Map<String, HiveServer> servers = new HashMap<>();

    /** A table on a cluster whose host is not known. */
    private record Unreachable(String label, String cluster) implements CatalogTable {
        @Override
        public Optional<Found> find() {
            throw new CatalogException(new AddPartitionResult.Problem(RuleRecord.Cluster.lacksHostname(cluster), true));
        }
    }

    RuleCatalog(RegistrarClients accounts, Optional<RegistrarSettings> settings) {
        this.accounts = accounts;
        this.settings = settings;
    }

    boolean isHive() {
        return settings.flatMap(RegistrarSettings::hive).isPresent();
    }

    CatalogTable table(Rules rules, String database, String name) {
        if (!isHive()) {
            return new GlueTable(accounts.glue(), database, name);
        }
        RegistrarSettings registrar = settings.orElseThrow();
        return rules.hostname()
                .map(host -> servers.computeIfAbsent(
                        host, unused -> new HiveServer(registrar.hive().orElseThrow(), host, accounts.secrets())))
                .<CatalogTable>map(server -> new HiveTable(server, database, name))
                .orElseGet(() -> new Unreachable(database + "." + name, registrar.cluster()));
    }

    /** No connection outlives an invocation, so none is found dead after the function was frozen or Hive restarted. */
    void disconnect() {
        servers.values().forEach(HiveServer::close);
    }
}
