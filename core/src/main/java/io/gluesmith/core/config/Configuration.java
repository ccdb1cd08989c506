package io.gluesmith.core.config;

import io.gluesmith.core.model.report.RefusedException;
import io.gluesmith.core.model.text.TypedText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The whole of gluesmith.yaml: its targets, and the sections of other modules by their keys. */
public record Configuration(List<Target> targets, Map<String, Object> sections) {
    /** The file may hold the sections that are given here, and no others. */
    public static Configuration read(Path file, ConfigSection<?>... known) {
        return parse(file.toString(), TypedText.bytesOf(file, ConfigurationException::new), known);
    }

    /** Errors call the file by the name given as its source. */
    public static Configuration parse(String source, byte[] content, ConfigSection<?>... known) {
        String yaml = TypedText.decode(content)
                .orElseThrow(() -> new ConfigurationException(source + " is not UTF-8 text. Save it as UTF-8."));
        Setting.Mapping root = Setting.parse(source, yaml)
                .mapping(Stream.concat(Stream.of("targets"), Stream.of(known).map(ConfigSection::key))
                        .toArray(String[]::new));
        Map<String, Object> sections = new HashMap<>();
        for (ConfigSection<?> section : known) {
            root.optional(section.key()).map(section.reader()).ifPresent(read -> sections.put(section.key(), read));
        }
        boolean needsNoTarget = root.optional("targets").isEmpty()
                && Stream.of(known).anyMatch(section -> section.standsAlone() && sections.containsKey(section.key()));
        return new Configuration(needsNoTarget ? List.of() : targets(root.required("targets")), Map.copyOf(sections));
    }

    private static List<Target> targets(Setting setting) {
        List<Target> targets = new ArrayList<>();
        for (Setting entry : setting.list()) {
            Target target = TargetReader.read(entry);
            if (targets.stream().anyMatch(other -> other.label().equalsIgnoreCase(target.label()))) {
                throw entry.error("there is already a target for " + target.label());
            }
            targets.add(target);
            if (targets.stream().anyMatch(one -> targets.stream().anyMatch(other -> crawlsInto(one, other)))) {
                throw entry.error(
                        "one target's stagingDatabase is another's database, and crawlers must not write to a database that people query");
            }
        }
        return List.copyOf(targets);
    }

    private static boolean crawlsInto(Target crawling, Target other) {
        return crawling.sync().stagingDatabase().equals(other.database())
                && crawling.region().equals(other.region())
                && crawling.access().account().equals(other.access().account());
    }

    public <T> Optional<T> find(ConfigSection<T> section) {
        return Optional.ofNullable(sections.get(section.key())).map(section.type()::cast);
    }

    public <T> T require(ConfigSection<T> section) {
        return find(section).orElseThrow(() -> new ConfigurationException(section.whenMissing()));
    }

    public List<Target> autoSyncedTargets() {
        return targets.stream().filter(target -> target.autoSync().isOn()).toList();
    }

    /** The targets that are synced on their buckets' events. */
    public List<Target> watchedTargets() {
        return targets.stream().filter(target -> target.autoSync().events()).toList();
    }

    /** The targets whose new folders are registered as partitions. */
    public List<Target> registeringTargets() {
        return targets.stream().filter(Target::registersPartitions).toList();
    }

    /**
     * The target that a request names, whatever its letter case. An environment with one region needs none named.
     *
     * @throws RefusedException listing the valid choices
     */
    public Target target(Optional<String> environment, Optional<String> region) {
        List<Target> inEnvironment = narrow(targets, "environment", environment, Target::environment);
        if (region.isEmpty() && inEnvironment.size() == 1) {
            return inEnvironment.get(0);
        }
        return narrow(inEnvironment, "region", region, target -> target.region().id())
                .get(0);
    }

    private static List<Target> narrow(
            List<Target> candidates, String field, Optional<String> wanted, Function<Target, String> value) {
        List<Target> matching = candidates.stream()
                .filter(target -> wanted.isPresent() && wanted.get().strip().equalsIgnoreCase(value.apply(target)))
                .toList();
        if (matching.isEmpty()) {
            throw RefusedException.badChoice(
                    field, wanted, candidates.stream().map(value).distinct().toList());
        }
        return matching;
    }
}
