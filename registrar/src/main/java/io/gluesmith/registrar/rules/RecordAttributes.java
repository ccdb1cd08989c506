package io.gluesmith.registrar.rules;

import com.fasterxml.jackson.databind.JsonNode;
import io.gluesmith.core.model.text.Json;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * One record's attributes, read in every spelling that existing tables use: a list may be JSON text, and a number may
 * be a string. Each reader throws an IllegalArgumentException that names the field and says what would be right.
 */
record RecordAttributes(JsonNode record) {

    private static final String STEP_FORMS = "write [\"s\", n] to skip n elements, [n, \"x\"] to join n with x, or [1]";

    /** Blank where there is none, for naming a record that cannot be read. */
    String textOrBlank(String field) {
        JsonNode value = record.path(field);
        return value.isTextual() || value.isNumber() ? value.asText().strip() : "";
    }

    String text(String field) {
        String text = textOrBlank(field);
        if (text.isEmpty()) {
            throw record.path(field).isContainerNode()
                    ? bad(field, record.path(field), "give plain text")
                    : new IllegalArgumentException(field + " is missing");
        }
        return text;
    }

    List<String> searchPaths() {
        String field = "SearchPaths";
        String cure = "give key prefixes without the bucket, such as [\"demo/data\"]";
        return texts(field, cure).orElse(List.of()).stream()
                .map(path -> {
                    if (path.contains("://")) {
                        throw bad(field, record.path(field), cure);
                    }
                    String bare = path.strip().replaceAll("^/|/$", "");
                    return bare.isEmpty() ? "" : bare + "/";
                })
                .distinct()
                .toList();
    }

    RuleFields ruleFields() {
        RuleFields fields = new RuleFields(delimiters(), steps(), order());
        if (fields.steps().isPresent() && fields.flaw().isPresent()) {
            throw new IllegalArgumentException(fields.flaw().get());
        }
        return fields;
    }

    private Optional<List<String>> delimiters() {
        String field = "Delimiters";
        String cure = "give the texts to split at, such as [\"/\", \"=\"]";
        Optional<List<String>> delimiters = texts(field, cure);
        if (delimiters.filter(list -> list.contains("")).isPresent()) {
            throw bad(field, record.path(field), cure);
        }
        return delimiters;
    }

    private Optional<List<GroupingStep>> steps() {
        String field = "PartitionGroupingRules";
        Optional<List<GroupingStep>> steps = list(field, "give a list of rules, such as [[3, \"-\"]]")
                .filter(entries -> !entries.isEmpty())
                .map(entries -> entries.stream()
                        .map(entry -> step(unquoted(entry))
                                .orElseThrow(() -> new IllegalArgumentException(
                                        "%s cannot hold %s: %s".formatted(field, entry, STEP_FORMS))))
                        .toList());
        if (steps.filter(list -> list.stream().allMatch(GroupingStep.Skip.class::isInstance))
                .isPresent()) {
            throw bad(field, record.path(field), "it only skips, so add a rule that takes a value, such as [1]");
        }
        return steps;
    }

    private static Optional<GroupingStep> step(JsonNode entry) {
        if (entry.size() == 2 && entry.path(0).asText().equalsIgnoreCase("s")) {
            return number(entry.path(1)).map(GroupingStep.Skip::new);
        }
        return number(entry.path(0))
                .filter(count -> entry.size() == 1
                        ? count == 1
                        : count > 0 && entry.size() == 2 && entry.path(1).isTextual())
                .map(count -> new GroupingStep.Join(count, entry.path(1).asText()));
    }

    private Optional<List<Integer>> order() {
        String field = "PartitionMappingOrders";
        String cure = "name each value once, counting from 0 or from 1, such as [2, 1]";
        return list(field, cure).map(entries -> {
            List<Integer> given =
                    entries.stream().map(entry -> number(entry).orElse(-1)).toList();
            int first = given.contains(0) ? 0 : 1;
            List<Integer> order = given.stream().map(place -> place - first).toList();
            if (!IntStream.range(0, order.size()).allMatch(order::contains)) {
                throw bad(field, record.path(field), cure);
            }
            return order;
        });
    }

    /** One text stands for a list of one. */
    private Optional<List<String>> texts(String field, String cure) {
        JsonNode value = record.path(field);
        if (value.isTextual()
                && !value.asText().isEmpty()
                && !value.asText().strip().startsWith("[")) {
            return Optional.of(List.of(value.asText()));
        }
        return list(field, cure).filter(entries -> !entries.isEmpty()).map(entries -> {
            if (!entries.stream().allMatch(entry -> entry.isTextual() || entry.isNumber())) {
                throw bad(field, value, cure);
            }
            return entries.stream().map(JsonNode::asText).toList();
        });
    }

    private Optional<List<JsonNode>> list(String field, String cure) {
        JsonNode value = record.path(field);
        if (value.isMissingNode()
                || value.isNull()
                || (value.isTextual() && value.asText().isBlank())) {
            return Optional.empty();
        }
        JsonNode list = unquoted(value);
        if (!list.isArray()) {
            throw bad(field, value, cure);
        }
        return Optional.of(list.valueStream().toList());
    }

    private static JsonNode unquoted(JsonNode value) {
        return value.isTextual() ? Json.treeOrMissing(value.asText()) : value;
    }

    /** A key has at most 1,024 bytes, so four digits count all that can be counted. */
    private static Optional<Integer> number(JsonNode value) {
        String text = value.asText().strip();
        return text.matches("[0-9]{1,4}(\\.0+)?") ? Optional.of(new BigDecimal(text).intValue()) : Optional.empty();
    }

    private static IllegalArgumentException bad(String field, JsonNode value, String cure) {
        return new IllegalArgumentException("%s cannot be %s: %s".formatted(field, value, cure));
    }
}
