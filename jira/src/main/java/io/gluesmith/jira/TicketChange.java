package io.gluesmith.jira;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** One entry of a ticket's changelog, as a webhook or the REST API gives it. */
public final class TicketChange {
    /** A move to another project, type or workflow sets the status too, and no transition's condition applies. */
    private static final Set<String> FIELDS_OF_A_MOVE = Set.of("key", "project", "issuetype", "workflow");

    /** Only Cloud gives {@code fieldId}. The {@code name} is a field's label, as letters in lower case. */
    private record Item(String name, String fieldId, boolean custom, TicketStatus from, TicketStatus to) {
        static Item of(JsonNode item) {
            return new Item(
                    item.path("field").asText("").toLowerCase(Locale.ROOT).replace(" ", ""),
                    item.path("fieldId").asText(""),
                    item.path("fieldtype").asText().equals("custom"),
                    side(item, "from"),
                    side(item, "to"));
        }

        private static TicketStatus side(JsonNode item, String side) {
            return new TicketStatus(
                    item.path(side).asText(""),
                    item.path(side + "String").asText("").strip(),
                    "",
                    "");
        }

        /** A new ticket's first status comes from none. */
        boolean changesStatus() {
            return !custom && name.equals("status") && from.isKnown();
        }

        /** Data Center labels an item of a built-in list in the singular: "Fix Version" for fixVersions. */
        boolean isOf(String id) {
            if (!fieldId.isEmpty()) {
                return fieldId.equals(id);
            }
            return !custom && (id.equalsIgnoreCase(name) || id.equalsIgnoreCase(name + "s"));
        }
    }

    private final List<Item> items;

    public TicketChange(JsonNode entry) {
        this.items = entry.path("items").valueStream().map(Item::of).toList();
    }

    boolean changesStatus() {
        return items.stream().anyMatch(Item::changesStatus);
    }

    /** Whether it put the ticket into the configured status from another. The ticket is now in {@code present}. */
    public boolean enters(String status, TicketStatus present) {
        return items.stream()
                .anyMatch(item ->
                        item.changesStatus() && is(item.to(), status, present) && !is(item.from(), status, present));
    }

    public boolean leaves(String status) {
        return items.stream()
                .anyMatch(item -> item.changesStatus() && item.from().is(status));
    }

    /** Whether it moved the ticket to another project, type or workflow. */
    public boolean isMove() {
        return items.stream().anyMatch(item -> !item.custom() && FIELDS_OF_A_MOVE.contains(item.name()));
    }

    public boolean edits(Collection<String> fieldIds) {
        return items.stream().anyMatch(item -> fieldIds.stream().anyMatch(item::isOf));
    }

    /** Data Center gives only a custom field's label, so such an edit may be of any. */
    public boolean editsUnidentifiedField() {
        return items.stream().anyMatch(item -> item.custom() && item.fieldId().isEmpty());
    }

    /** An item has a status's id and one name. The ticket's own status may have another name for it. */
    private static boolean is(TicketStatus side, String status, TicketStatus present) {
        return side.is(status) || (!side.id().isEmpty() && side.id().equals(present.id()) && present.is(status));
    }
}
