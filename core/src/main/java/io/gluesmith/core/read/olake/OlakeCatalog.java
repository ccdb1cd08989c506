package io.gluesmith.core.read.olake;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import io.gluesmith.core.model.partition.PatternLayout;
import io.gluesmith.core.model.pattern.MalformedPatternException;
import io.gluesmith.core.model.report.RefusedException;
import io.gluesmith.core.model.text.TypedText;
import io.gluesmith.core.model.text.Words;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The patterns in OLake's catalog.json or streams.json, by the schema and the folder that each stream is written to. */
public record OlakeCatalog(Map<List<String>, PatternLayout> patterns) {
    public static final OlakeCatalog EMPTY = new OlakeCatalog(Map.of());

    /**
     * Errors call the file by the name given as its source.
     *
     * @throws RefusedException with the stream and the place of the mistake
     */
    public static OlakeCatalog parse(String source, byte[] content) {
        JsonNode root = TypedText.json(source, content, RefusedException::invalid);
        JsonNode selected = root.path("selected_streams");
        if (!selected.isObject() || selected.isEmpty()) {
            throw RefusedException.invalid(
                    source + " has no selected_streams. Give the catalog.json or streams.json that OLake syncs with.");
        }
        Map<List<String>, JsonNode> described = new HashMap<>();
        root.path("streams").valueStream().map(entry -> entry.path("stream")).forEach(stream -> {
            String namespace = stream.path("namespace").asText();
            described.put(List.of(namespace, stream.path("name").asText()), stream);
        });

        Map<List<String>, PatternLayout> patterns = new LinkedHashMap<>();
        selected.properties().forEach(namespace -> {
            String place = source + ", selected_streams." + Words.excerpt(namespace.getKey());
            if (!namespace.getValue().isArray()) {
                throw RefusedException.invalid(place + ": this must be a list of streams.");
            }
            for (int i = 0; i < namespace.getValue().size(); i++) {
                JsonNode stream = namespace.getValue().get(i);
                String name = stream.path("stream_name").textValue();
                if (name == null || name.isBlank()) {
                    throw RefusedException.invalid("%s, entry %d: stream_name is missing.".formatted(place, i + 1));
                }
                String label =
                        "%s, stream %s.%s".formatted(source, Words.excerpt(namespace.getKey()), Words.excerpt(name));
                List<String> own = List.of(namespace.getKey(), name);
                PatternLayout pattern = pattern(label, stream.path("partition_regex"));
                for (List<String> folder :
                        List.of(own, destination(own, stream, described.getOrDefault(own, stream)))) {
                    if (!patterns.computeIfAbsent(folder, unused -> pattern).equals(pattern)) {
                        throw RefusedException.invalid(label
                                + ": another stream has its folder, and another partition_regex. Remove one of them.");
                    }
                }
            }
        });
        return new OlakeCatalog(patterns);
    }

    private static PatternLayout pattern(String stream, JsonNode regex) {
        if (!regex.isTextual() && !regex.isNull() && !regex.isMissingNode()) {
            throw RefusedException.invalid(stream + ": partition_regex must be text, such as \"/{country,,}\".");
        }
        try {
            return PatternLayout.of(regex.asText(""));
        } catch (MalformedPatternException e) {
            throw RefusedException.invalid(
                    "%s: partition_regex cannot be \"%s\": %s.".formatted(stream, e.excerpt(), e.getMessage()));
        }
    }

    /** Later versions write to folders of the user's choice, which the selection or the stream's description names. */
    private static List<String> destination(List<String> own, JsonNode... sources) {
        Function<String, Optional<String>> setting = name -> Stream.of(sources)
                .map(stream -> stream.path(name).asText(""))
                .filter(not(String::isEmpty))
                .findFirst();
        return List.of(
                setting.apply("destination_database").map(Words::plain).orElse(own.get(0)),
                setting.apply("destination_table").orElse(own.get(1)));
    }

    public Optional<PatternLayout> patternOf(String schema, String folder) {
        return Optional.ofNullable(patterns.get(List.of(schema, folder)));
    }

    /** Why the catalog, or part of it, has no effect on a schema with these folders. */
    public Stream<String> unmatched(String source, String schema, List<String> folders) {
        List<String> streams = patterns.keySet().stream()
                .filter(key -> key.get(0).equals(schema))
                .map(key -> key.get(1))
                .toList();
        if (streams.isEmpty()) {
            Stream<String> all = patterns.keySet().stream().map(key -> key.get(0));
            String choices = Words.choices(all.distinct().toList());
            return Stream.of("%s has no stream in %s. Its namespaces are: %s.".formatted(source, schema, choices));
        }
        Set<String> present =
                folders.stream().filter(streams::contains).map(Words::plain).collect(toSet());
        List<String> absent = streams.stream()
                .filter(stream -> !present.contains(Words.plain(stream)))
                .toList();
        return absent.isEmpty()
                ? Stream.empty()
                : Stream.of(
                        "%s has streams without a folder in %s: %s.".formatted(source, schema, Words.choices(absent)));
    }
}
