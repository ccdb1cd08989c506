package io.gluesmith.jira;

import java.util.regex.Pattern;

/** A key such as DATA-123, and therefore safe in a URL. */
public record TicketKey(String value) {
    public static final Pattern FORM = Pattern.compile("(?<project>[A-Z][A-Z0-9_]{0,254})-[0-9]{1,18}");

    public TicketKey {
        if (!FORM.matcher(value).matches()) {
            throw JiraException.permanent(
                    "answer the ticket \"" + OneLine.to(60, value) + "\"",
                    "that is not a ticket key",
                    "Give a key such as DATA-123.");
        }
    }

    @Override
    public String toString() {
        return value;
    }
}
