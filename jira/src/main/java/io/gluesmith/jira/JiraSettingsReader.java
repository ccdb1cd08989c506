package io.gluesmith.jira;

import io.gluesmith.core.config.PrivateCa;
import io.gluesmith.core.config.Setting;
import io.gluesmith.core.config.ValueParsers;
import io.gluesmith.core.config.VpcSettings;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;

/** Reads the jira section. */
final class JiraSettingsReader {
    private JiraSettingsReader() {}

    static JiraSettings read(Setting setting) {
        Setting.Mapping jira = setting.mapping(
                "url", "edition", "secret", "project", "fields", "statuses", "internalComments", "ca", "vpc");
        if (jira.required("url").text().contains("@")) {
            // Not quoted back, as it may hold a password.
            throw jira.required("url").error("url must not hold credentials; they belong in the secret");
        }
        URI url = jira.required("url").as(JiraSettingsReader::url);
        return new JiraSettings(
                url,
                jira.optional("edition", JiraSettingsReader::edition).orElseGet(() -> editionAt(url)),
                jira.required("secret").as(ValueParsers::secret),
                jira.required("project")
                        .matching("[A-Za-z]\\w*", "give the project's key, such as DATA")
                        .toUpperCase(Locale.ROOT),
                fields(jira.required("fields")),
                jira.optional("statuses").map(JiraSettingsReader::statuses).orElse(JiraSettings.Statuses.DEFAULT),
                jira.optional("internalComments").map(Setting::flag).orElse(false),
                jira.optional("ca", PrivateCa::of),
                jira.optional("vpc").map(VpcSettings::read));
    }

    private static URI url(String text) {
        String cure = "write it as https://example.atlassian.net";
        try {
            URI url = new URI(text.endsWith("/") ? text.substring(0, text.length() - 1) : text);
            boolean web = "https".equals(url.getScheme()) || "http".equals(url.getScheme());
            if (!web || url.getHost() == null || url.getQuery() != null || url.getFragment() != null) {
                throw new IllegalArgumentException(cure);
            }
            return url;
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(cure, e);
        }
    }

    private static JiraSettings.Edition edition(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "cloud" -> JiraSettings.Edition.CLOUD;
            case "data-center" -> JiraSettings.Edition.DATA_CENTER;
            default -> throw new IllegalArgumentException("use cloud or data-center");
        };
    }

    private static JiraSettings.Edition editionAt(URI url) {
        boolean hosted = url.getHost().matches("(?i).*\\.(atlassian\\.net|atlassian\\.com|jira\\.com)");
        return hosted ? JiraSettings.Edition.CLOUD : JiraSettings.Edition.DATA_CENTER;
    }

    private static JiraSettings.Fields fields(Setting setting) {
        Setting.Mapping fields = setting.mapping("environment", "region", "schema", "engine", "dryRun");
        return new JiraSettings.Fields(
                fieldId(fields.required("environment")),
                fieldId(fields.required("region")),
                fieldId(fields.required("schema")),
                fields.optional("engine").map(JiraSettingsReader::fieldId),
                fields.optional("dryRun").map(JiraSettingsReader::fieldId));
    }

    private static String fieldId(Setting setting) {
        return setting.matching("customfield_\\d+|[a-z][A-Za-z]*", "give the field's id, such as customfield_10101");
    }

    private static JiraSettings.Statuses statuses(Setting setting) {
        Setting.Mapping section = setting.mapping("open", "executed", "notExecuted", "awaitingApproval");
        JiraSettings.Statuses usual = JiraSettings.Statuses.DEFAULT;
        JiraSettings.Statuses statuses = new JiraSettings.Statuses(
                section.optional("open").map(Setting::text).orElse(usual.open()),
                section.optional("executed").map(Setting::text).orElse(usual.executed()),
                section.optional("notExecuted").map(Setting::text).orElse(usual.notExecuted()),
                section.optional("awaitingApproval").map(Setting::text).orElse(usual.awaitingApproval()));
        if (statuses.open().equalsIgnoreCase(statuses.executed())
                || statuses.open().equalsIgnoreCase(statuses.notExecuted())) {
            throw setting.error("open must differ from the other two statuses, or each answer would start another run");
        }
        if (section.optional("awaitingApproval").isPresent()
                && statuses.open().equalsIgnoreCase(statuses.awaitingApproval())) {
            throw setting.error("open must differ from awaitingApproval, or no ticket would wait");
        }
        return statuses;
    }
}
