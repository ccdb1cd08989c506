package io.gluesmith.jira;

import io.gluesmith.core.config.ConfigSection;
import io.gluesmith.core.config.PrivateCa;
import io.gluesmith.core.config.VpcSettings;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * How to reach Jira and read its tickets.
 *
 * @param url the base of the REST API, without a final slash
 * @param secret the name of the Secrets Manager secret with the API credentials and the webhook secret
 * @param internalComments whether Service Management is to keep the answers from customers
 */
public record JiraSettings(
        URI url,
        Edition edition,
        String secret,
        String project,
        Fields fields,
        Statuses statuses,
        boolean internalComments,
        Optional<PrivateCa> ca,
        Optional<VpcSettings> vpc) {
    /** For a site on the internet, whose comments everyone may read. */
    public JiraSettings(URI url, Edition edition, String secret, String project, Fields fields, Statuses statuses) {
        this(url, edition, secret, project, fields, statuses, false, Optional.empty(), Optional.empty());
    }

    public static final ConfigSection<JiraSettings> SECTION = new ConfigSection<>(
            "jira",
            JiraSettings.class,
            JiraSettingsReader::read,
            false,
            "The workflow needs a jira section in gluesmith.yaml, as in gluesmith.example.yaml.");

    /** Cloud speaks REST v3 and ADF; Data Center speaks REST v2 and wiki markup. */
    public enum Edition {
        CLOUD,
        DATA_CENTER
    }

    /** The ids of the ticket fields that make up a request, such as {@code customfield_10101}. */
    public record Fields(
            String environment, String region, String schema, Optional<String> engine, Optional<String> dryRun) {
        /** The ids, by their keys in the configuration. */
        public Map<String, String> byName() {
            Map<String, String> ids =
                    new TreeMap<>(Map.of("environment", environment, "region", region, "schema", schema));
            engine.ifPresent(id -> ids.put("engine", id));
            dryRun.ifPresent(id -> ids.put("dryRun", id));
            return ids;
        }
    }

    /** The statuses that start a run, that end one, and that ask only for its plan. Each is a name or an id. */
    public record Statuses(String open, String executed, String notExecuted, String awaitingApproval) {
        public static final Statuses DEFAULT = new Statuses("Open", "Executed", "Not Executed", "Waiting for approval");

        /** An id would mean nothing to a ticket's reader. */
        String openInWords() {
            return open.matches("\\d+") ? "the status that starts a run" : open;
        }
    }
}
