package io.gluesmith.core.read.parquet;

import io.gluesmith.core.model.schema.Column;
import io.gluesmith.core.model.schema.FileSchema;
import io.gluesmith.core.model.schema.HiveType;
import io.gluesmith.core.model.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Maps a schema to Hive types, by the nesting rules of parquet-format's LogicalTypes.md. */
final class ParquetTypes {
    private static final Pattern PLAIN_FIELD = Pattern.compile("[\\p{L}\\p{N}_]+");

    private final Set<String> caveats = new LinkedHashSet<>();

    private ParquetTypes() {}

    static FileSchema of(SchemaNode root) {
        List<Column> columns = new ArrayList<>();
        Map<String, String> caveats = new TreeMap<>();
        for (SchemaNode node : root.children()) {
            ParquetTypes column = new ParquetTypes();
            Optional<String> type = column.field(node);
            type.ifPresent(text -> columns.add(new Column(node.name(), new HiveType(text))));
            if (!column.caveats.isEmpty()) {
                String opening =
                        "Column " + Words.cut(node.name(), 255) + (type.isEmpty() ? " is left out, because it " : " ");
                caveats.put(node.name().toLowerCase(Locale.ROOT), opening + String.join(" It also ", column.caveats));
            }
        }
        return new FileSchema(columns, caveats);
    }

    /** A repeated field that no list or map wraps is a list itself. */
    private Optional<String> field(SchemaNode node) {
        Optional<String> type = value(node);
        if (!node.isRepeated() || type.isEmpty()) {
            return type;
        }
        caveats.add(
                "has a repeated field without the LIST annotation, which an engine may read as null or refuse. Write it as a standard list.");
        return type.map(ParquetTypes::array);
    }

    private Optional<String> value(SchemaNode node) {
        if (node.isPrimitive()) {
            PrimitiveTypes primitive = PrimitiveTypes.of(node.element());
            primitive.caveat().ifPresent(caveats::add);
            return primitive.type();
        }
        Optional<SchemaNode> entry = node.children().stream()
                .findFirst()
                .filter(only -> node.children().size() == 1 && only.isRepeated());
        if (node.isList()) {
            return entry.isPresent() ? element(node, entry.get()).map(ParquetTypes::array) : malformed("list");
        }
        if (node.isMap()) {
            return entry.isPresent() ? map(entry.get()) : malformed("map");
        }
        return struct(node);
    }

    /** In the older two-level lists, the repeated field is the element, and not a wrapper around it. */
    private Optional<String> element(SchemaNode list, SchemaNode repeated) {
        boolean twoLevel = repeated.children().size() != 1
                || repeated.children().get(0).isRepeated()
                || repeated.name().equals("array")
                || repeated.name().equals(list.name() + "_tuple");
        return twoLevel ? value(repeated) : value(repeated.children().get(0));
    }

    private Optional<String> map(SchemaNode entry) {
        if (entry.children().size() != 2 || !entry.children().get(0).isPrimitive()) {
            return malformed("map");
        }
        return field(entry.children().get(0))
                .flatMap(key -> field(entry.children().get(1)).map(value -> "map<" + key + "," + value + ">"));
    }

    private Optional<String> struct(SchemaNode node) {
        Map<String, String> fields = new LinkedHashMap<>();
        for (SchemaNode child : node.children()) {
            String name = child.name().toLowerCase(Locale.ROOT);
            if (PLAIN_FIELD.matcher(name).matches() && !fields.containsKey(name)) {
                field(child).ifPresent(type -> fields.put(name, name + ":" + type));
            } else {
                caveats.add(
                        "has a field that a Hive type cannot name, \"%s\", which is left out. Rename it at the source."
                                .formatted(Words.cut(child.name(), 255)));
            }
        }
        if (node.children().isEmpty()) {
            return malformed("struct");
        }
        return fields.isEmpty() ? Optional.empty() : Optional.of("struct<" + String.join(",", fields.values()) + ">");
    }

    private Optional<String> malformed(String kind) {
        caveats.add("holds a " + kind + " of a shape that Athena cannot read. Write it as JSON text instead.");
        return Optional.empty();
    }

    private static String array(String element) {
        return "array<" + element + ">";
    }
}
