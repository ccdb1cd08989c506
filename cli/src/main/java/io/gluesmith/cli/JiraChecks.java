package io.gluesmith.cli;

import static java.util.Comparator.comparing;

import io.gluesmith.core.model.report.RefusedException;
import io.gluesmith.core.model.text.Words;
import io.gluesmith.jira.JiraSecret;
import io.gluesmith.jira.JiraSettings;
import io.gluesmith.jira.JiraSite;
import io.gluesmith.jira.TicketStatus;
import java.util.List;
import java.util.function.Supplier;

/** The doctor's checks of the secret, the login, the field ids and the statuses. */
record JiraChecks(JiraSettings settings, boolean withApprovals, Checklist checks) {
    void run(Supplier<JiraSecret> readSecret) {
        checks.find("Secret", readSecret, secret -> settings.secret() + " is readable")
                .ifPresent(secret -> {
                    checks.check(
                            "Webhook secret",
                            () -> secret.webhookSecret()
                                    .map(unused -> "it is set")
                                    .orElseThrow(() -> RefusedException.invalid(
                                            "It is not set, so every delivery is refused. Add \"webhookSecret\" to "
                                                    + settings.secret() + ", and give Jira the same.")));
                    JiraSite site = new JiraSite(settings, secret);
                    checks.find(
                                    "Jira login",
                                    site::project,
                                    project -> "it opens " + project.name() + " at " + settings.url())
                            .ifPresent(project -> {
                                checks.check("Jira permissions", () -> permissions(site.missingPermissions()));
                                if (project.isServiceManagement() && !settings.internalComments()) {
                                    checks.warned(
                                            "Jira project",
                                            "It is a Service Management project, so customers see the answers, with their bucket paths. Set jira.internalComments: true.");
                                }
                                checks.find("Jira fields", site::fields, fields -> "the custom ones are")
                                        .ifPresent(this::checkFields);
                                checks.find("Jira project", site::statuses, statuses -> settings.project())
                                        .ifPresent(this::checkStatuses);
                            });
                });
    }

    private String permissions(List<String> missing) {
        if (!missing.isEmpty()) {
            throw RefusedException.invalid("The account lacks " + Words.choices(missing) + " in " + settings.project()
                    + ". Grant that in the project's permission scheme.");
        }
        return "it may comment, attach and change a status";
    }

    private void checkFields(List<JiraSite.Field> fields) {
        fields.stream()
                .filter(JiraSite.Field::custom)
                .sorted(comparing(JiraSite.Field::name))
                .forEach(field -> checks.detail(field.name() + ": " + field.id()));
        settings.fields()
                .byName()
                .forEach((name, id) -> checks.check(
                        "jira.fields." + name,
                        () -> fields.stream()
                                .filter(field -> field.id().equals(id))
                                .map(field -> id + " is \"" + field.name() + "\"")
                                .findFirst()
                                .orElseThrow(() -> RefusedException.invalid("Jira shows Gluesmith's account no field "
                                        + id + ". Take the id from the list above."))));
    }

    private void checkStatuses(List<TicketStatus> statuses) {
        JiraSettings.Statuses wanted = settings.statuses();
        if (withApprovals) {
            warnOfUnseenApprovals(statuses);
        }
        for (String status : List.of(wanted.open(), wanted.executed(), wanted.notExecuted())) {
            checks.check(
                    "Status " + status,
                    () -> statuses.stream()
                            .filter(found -> found.is(status))
                            .map(unused -> "it is in the project's workflow")
                            .findFirst()
                            .orElseThrow(() -> RefusedException.invalid(
                                    "The project has only %s. Add it to the workflow, or set jira.statuses."
                                            .formatted(Words.choices(statuses.stream()
                                                    .map(found -> found.name() + " (id " + found.id() + ")")
                                                    .toList())))));
        }
    }

    private void warnOfUnseenApprovals(List<TicketStatus> statuses) {
        JiraSettings.Statuses wanted = settings.statuses();
        long categories = statuses.stream()
                .filter(status -> status.is(wanted.open()) || status.is(wanted.awaitingApproval()))
                .map(TicketStatus::category)
                .distinct()
                .count();
        if (categories < 2 && settings.edition() == JiraSettings.Edition.CLOUD) {
            checks.warned(
                    "Approvals",
                    "%s is missing, or in the same category as %s, so an Automation rule's second approval of a ticket can pass for a repeat and start nothing. Put it in another category, or use a webhook."
                            .formatted(wanted.awaitingApproval(), wanted.open()));
        }
    }
}
