package io.gluesmith.sandbox.jira;

/**
 * One attempt to deliver a webhook.
 *
 * @param id the same for every attempt at one event
 * @param status the receiver's HTTP status, or 0 when it could not be reached; {@code reply} then says why
 */
public record WebhookDelivery(String id, String event, String ticket, String body, int status, String reply) {}
