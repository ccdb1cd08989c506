package io.gluesmith.it.promise;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.config.Engine;
import io.gluesmith.core.model.report.Report;
import io.gluesmith.core.model.text.Json;
import io.gluesmith.it.promise.DmsOutput.Written;
import io.gluesmith.it.support.TestLake;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The source tables of one lake, and a person who configures and syncs them. */
final class Lives {
    final List<SourceLife> all;

    private final TestLake lake;
    private final Consumer<String> configure;
    private final Function<SourceLife, List<String>> settings;
    private final Map<SourceLife, ReloadModel> models;
    private final Set<SourceLife> givenALayout = new HashSet<>();

    Lives(
            TestLake lake,
            List<SourceLife> all,
            Consumer<String> configure,
            Function<SourceLife, List<String>> settings) {
        this.lake = lake;
        this.all = all;
        this.configure = configure;
        this.settings = settings;
        this.models = all.stream()
                .collect(toMap(
                        life -> life,
                        life -> new ReloadModel(settings.apply(life).contains(EndpointSettings.TIMESTAMP_COLUMN))));
    }

    /** Syncs these tables. One that must be taken for a schema is first seen to be refused, and given its layout. */
    Report sync(Engine engine, List<SourceLife> due) {
        for (SourceLife life : due) {
            Optional<String> unlike = unlikeLoads(life.output.files());
            if (unlike.isPresent() && !givenALayout.contains(life)) {
                assertRefusedAsASchema(life, unlike.get());
                givenALayout.add(life);
            }
        }
        due.forEach(life -> models.get(life).sync(life.output.files().values()));
        return run(engine, due);
    }

    ReloadModel reloadsOf(SourceLife life) {
        return models.get(life);
    }

    boolean hasLookedLikeASchema() {
        return !givenALayout.isEmpty();
    }

    /** What a failed assertion says of a life, with the way to repeat it. */
    String describe(SourceLife life, Record report) {
        return "seed %s of the lake -Dgluesmith.firstSeed=%s, %s%n%s%n%s%n"
                .formatted(
                        life.seed,
                        all.get(0).seed,
                        life.settings,
                        life.output.files().keySet(),
                        report);
    }

    private void assertRefusedAsASchema(SourceLife life, String files) {
        Map<String, Written> before = life.output.files();
        Report report = run(Engine.DIRECT, List.of(life));

        assertThat(report.error().orElse(""))
                .as(describe(life, report))
                .contains("it looks like a schema: " + files + " have different columns.", "give it a layout");
        assertThat(life.output.files()).as(describe(life, report)).isEqualTo(before);
    }

    private Report run(Engine engine, List<SourceLife> due) {
        configure.accept(all.stream().map(this::configuration).collect(joining("\n", "tables:\n", "")));
        Report report = lake.sync(
                engine, due.stream().map(life -> "--table=" + life.folder).toArray(String[]::new));
        due.forEach(life -> life.output.follow());
        return report;
    }

    private String configuration(SourceLife life) {
        List<String> keys = new ArrayList<>(settings.apply(life));
        if (givenALayout.contains(life)) {
            keys.add("layout: " + Json.write(life.settings.layout().text()));
        }
        return "  s/" + life.folder + ": {" + String.join(", ", keys) + "}";
    }

    /**
     * Two LOAD files in different folders that nothing tells from two tables of a schema: they have different columns,
     * and were written within a day and before any change.
     */
    private static Optional<String> unlikeLoads(Map<String, Written> files) {
        Stream<String> newestInRoot = files.keySet().stream()
                .filter(path -> files.get(path).isLoad() && !path.contains("/"))
                .max(comparing(path -> files.get(path).time()))
                .stream();
        List<String> compared = Stream.concat(
                        newestInRoot, files.keySet().stream().filter(path -> path.matches("p_\\w+/LOAD00000001\\..*")))
                .toList();
        for (int i = 1; i < compared.size(); i++) {
            for (String other : compared.subList(0, i)) {
                if (areUnlike(files.get(other), files.get(compared.get(i)), files)) {
                    return Optional.of(other + " and " + compared.get(i));
                }
            }
        }
        return Optional.empty();
    }

    private static boolean areUnlike(Written one, Written other, Map<String, Written> files) {
        return !one.types().keySet().equals(other.types().keySet())
                && Duration.between(one.time(), other.time()).abs().toDays() == 0
                && files.values().stream()
                        .filter(file -> !file.isLoad())
                        .allMatch(change -> change.time().isAfter(one.time())
                                && change.time().isAfter(other.time()));
    }
}
