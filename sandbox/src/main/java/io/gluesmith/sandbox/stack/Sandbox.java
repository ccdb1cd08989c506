package io.gluesmith.sandbox.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.gluesmith.core.model.text.Json;
import io.gluesmith.sandbox.aws.LocalAws;
import io.gluesmith.sandbox.functions.HttpApi;
import io.gluesmith.sandbox.functions.InvocationResult;
import io.gluesmith.sandbox.jira.JiraStandIn;
import io.gluesmith.sandbox.jira.WebhookDelivery;
import io.gluesmith.sandbox.tools.Moto;
import io.gluesmith.sandbox.workflow.Execution;
import io.gluesmith.sandbox.workflow.Workflow;
import java.net.URI;
import java.util.List;
import java.util.Optional;

/** Gluesmith, deployed. A ticket filed in its Jira is signed, delivered, run and answered. */
public final class Sandbox implements AutoCloseable {
    public static final String CRAWLER_ROLE = "arn:aws:iam::" + Moto.ACCOUNT + ":role/sandbox-crawler";

    private final JiraStandIn jira;
    private final RunningStack running;
    private final HttpApi api;

    public Sandbox(LocalAws aws, JiraStandIn jira, Stack stack, String configuration) {
        aws.secrets(stack.deployment().region())
                .createSecret(secret -> secret.name(jira.settings().secret()).secretString(jira.secretJson()));
        this.jira = jira;
        this.running = new RunningStack(aws, stack, configuration);
        this.api = new HttpApi(aws.functions(), stack.webhook().orElseThrow());
        jira.sendWebhooksTo(api.url());
    }

    /** The jira section of a configuration that points at the stand-in. */
    public static String jiraSection(JiraStandIn jira) {
        return """
                jira:
                  url: %s
                  edition: cloud
                  secret: %s
                  project: %s
                  fields:
                    environment: %s
                    region: %s
                    schema: %s
                    engine: %s
                    dryRun: %s
                """.formatted(
                        jira.url(),
                        jira.settings().secret(),
                        JiraStandIn.PROJECT,
                        JiraStandIn.ENVIRONMENT_FIELD,
                        JiraStandIn.REGION_FIELD,
                        JiraStandIn.SCHEMA_FIELD,
                        JiraStandIn.ENGINE_FIELD,
                        JiraStandIn.DRY_RUN_FIELD);
    }

    public JiraStandIn jira() {
        return jira;
    }

    public Workflow workflow() {
        return running.workflow();
    }

    public RunningStack running() {
        return running;
    }

    public URI webhookUrl() {
        return api.url();
    }

    /** The executions that the webhook has started for a ticket, oldest first. */
    public List<Execution> executionsFor(String ticket) {
        return jira.deliveries().stream()
                .filter(delivery -> delivery.ticket().equals(ticket) && delivery.status() == 200)
                .map(delivery -> Json.read(delivery.reply().getBytes(UTF_8), JsonNode.class)
                        .path("execution"))
                .filter(JsonNode::isTextual)
                .distinct()
                .map(name -> workflow()
                        .execution(workflow().arn().replace(":stateMachine:", ":execution:") + ":" + name.asText()))
                .toList();
    }

    public Execution latestFor(String ticket) {
        List<Execution> executions = executionsFor(ticket);
        if (executions.isEmpty()) {
            throw new IllegalStateException("The webhook started nothing for " + ticket + ": "
                    + jira.deliveries().stream()
                            .filter(delivery -> delivery.ticket().equals(ticket))
                            .map(WebhookDelivery::reply)
                            .toList());
        }
        return executions.get(executions.size() - 1);
    }

    /** Waits for the execution's end and for what that sets off. Returns the failure reporter's last try, if it ran. */
    public Optional<InvocationResult> settle(Execution execution) {
        return running.settle(execution);
    }

    @Override
    public void close() {
        api.close();
        running.close();
    }
}
