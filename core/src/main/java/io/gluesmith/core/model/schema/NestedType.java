package io.gluesmith.core.model.schema;

import static java.util.stream.Collectors.joining;

import io.gluesmith.core.model.text.Sql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An array, a map or a struct, taken apart one level.
 *
 * @param parts in order: a struct's by their names, and the others' by their positions
 */
record NestedType(String kind, Map<String, HiveType> parts) {

    private static final Pattern OUTER = Pattern.compile("(array|map|struct)<(.+)>", Pattern.DOTALL);

    static Optional<NestedType> of(HiveType type) {
        Matcher outer = OUTER.matcher(type.text());
        if (!outer.matches()) {
            return Optional.empty();
        }
        Map<String, HiveType> parts = new LinkedHashMap<>();
        for (String part : split(outer.group(2))) {
            int colon = outer.group(1).equals("struct") ? part.indexOf(':') : -1;
            parts.put(
                    colon < 0 ? Integer.toString(parts.size()) : part.substring(0, colon),
                    new HiveType(part.substring(colon + 1)));
        }
        return Optional.of(new NestedType(outer.group(1), parts));
    }

    private static List<String> split(String list) {
        List<String> parts = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int i = 0; i < list.length(); i++) {
            char c = list.charAt(i);
            if (c == '<' || c == '(') {
                depth++;
            } else if (c == '>' || c == ')') {
                depth--;
            } else if (c == ',' && depth == 0) {
                parts.add(list.substring(start, i));
                start = i + 1;
            }
        }
        parts.add(list.substring(start));
        return parts;
    }

    /** The engine finds a struct's fields by name, so new ones can follow those that are there. */
    Optional<HiveType> widenedFor(NestedType other) {
        if (!kind.equals(other.kind)) {
            return Optional.empty();
        }
        Map<String, HiveType> all = new LinkedHashMap<>(parts);
        other.parts.forEach((name, type) ->
                all.merge(name, type, (mine, theirs) -> mine.widenedFor(theirs).orElse(mine)));
        return Optional.of(new HiveType(all.entrySet().stream()
                .map(part -> (isStruct() ? part.getKey() + ":" : "") + part.getValue())
                .collect(joining(",", kind + "<", ">"))));
    }

    String inSql() {
        return parts.entrySet().stream()
                .map(part -> (isStruct() ? Sql.identifier(part.getKey()) + " " : "")
                        + part.getValue().inSql())
                .collect(joining(", ", (isStruct() ? "row" : kind) + "(", ")"));
    }

    private boolean isStruct() {
        return kind.equals("struct");
    }
}
