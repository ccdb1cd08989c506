package io.gluesmith.registrar.rules;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A table record with its schema's defaults filled in, as found under one search path. */
final class KeyRule {

    private final String searchPath;
    private final RuleRecord.Schema schema;
    private final RuleRecord.Table table;
    private final RuleFields fields;

    /** A piece of the key, and the offset in the key at which it ends. */
    private record Piece(String text, int end) {}

    KeyRule(String searchPath, RuleRecord.Schema schema, RuleRecord.Table table) {
        this.searchPath = searchPath;
        this.schema = schema;
        this.table = table;
        this.fields = table.fields().over(schema.defaults());
    }

    RuleMatch apply(S3Key object) {
        Optional<String> flaw = fields.flaw();
        if (flaw.isPresent()) {
            return misfit(object, flaw.get() + ". Correct the record");
        }
        List<Piece> pieces = split(object);
        List<Integer> order = fields.order().orElse(List.of());
        List<RuleMatch.Element> elements = pieces.stream()
                .map(piece -> new RuleMatch.Element(piece.text(), OptionalInt.empty()))
                .collect(toCollection(ArrayList::new));
        SortedMap<Integer, String> values = new TreeMap<>();
        int next = 0;
        int end = 0;
        for (GroupingStep step : fields.steps().orElseThrow()) {
            int first = next;
            next += step.count();
            if (step instanceof GroupingStep.Join join) {
                if (next > pieces.size()) {
                    return tooShort(object, pieces);
                }
                int place = order.isEmpty() ? values.size() : order.indexOf(values.size());
                List<String> texts =
                        pieces.subList(first, next).stream().map(Piece::text).toList();
                for (int i = 0; i < texts.size(); i++) {
                    elements.set(first + i, new RuleMatch.Element(texts.get(i), OptionalInt.of(place)));
                }
                values.put(place, String.join(join.separator(), texts));
                end = pieces.get(next - 1).end();
            }
        }
        if (values.containsValue("")) {
            return misfit(object, "one of its values is empty. Move the file, or correct the rule");
        }
        return new RuleMatch.Split(
                searchPath,
                table.id(),
                schema.database(),
                table.name(),
                List.copyOf(elements),
                List.copyOf(values.values()),
                new S3Folder(
                        object.bucket(), object.key().substring(0, object.key().indexOf('/', end) + 1)));
    }

    /** The file's name gives no element: its folder would be the location of many partitions, each with every row. */
    private List<Piece> split(S3Key object) {
        String key = object.key();
        int start = searchPath.length() + table.id().length() + 1;
        int end = key.lastIndexOf('/');
        if (end < start) {
            return List.of();
        }
        String anyDelimiter = fields.delimiters().orElse(List.of("/")).stream()
                .sorted(comparingInt(String::length).reversed())
                .map(Pattern::quote)
                .collect(joining("|"));
        Matcher delimiter = Pattern.compile(anyDelimiter).matcher(key).region(start, end);
        List<Piece> pieces = new ArrayList<>();
        while (delimiter.find()) {
            pieces.add(new Piece(key.substring(start, delimiter.start()), delimiter.start()));
            start = delimiter.end();
        }
        pieces.add(new Piece(key.substring(start, end), end));
        return pieces;
    }

    private RuleMatch tooShort(S3Key object, List<Piece> pieces) {
        return misfit(
                object,
                "the key is too short: its folders give only %s (%s). Move the file, or correct the rule"
                        .formatted(
                                Words.count(pieces.size(), "element"),
                                pieces.isEmpty()
                                        ? "the file's name gives none"
                                        : Words.choices(
                                                pieces.stream().map(Piece::text).toList())));
    }

    private RuleMatch misfit(S3Key object, String problem) {
        return new RuleMatch.Misfit(
                "Cannot register %s by %s because %s.".formatted(object.uri(), table.label(), problem));
    }
}
