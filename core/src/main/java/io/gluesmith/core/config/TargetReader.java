package io.gluesmith.core.config;

import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.partition.Layout;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads one entry of the targets list. */
final class TargetReader {

    private static final List<String> OWN_KEYS = List.of(
            "environment",
            "region",
            "lake",
            "state",
            "database",
            "engine",
            "scanBudget",
            "layout",
            "timezone",
            "rangeStart",
            "moveFiles",
            "registerPartitions",
            "olakeCatalog",
            "stagingDatabase",
            "crawlerRole",
            "role",
            "moverRole",
            "kmsKey",
            "catalogKmsKey",
            "stateKmsKey",
            "sourceColumns",
            "mirror",
            "autoSync",
            "newColumns",
            "approval",
            "schemas",
            "tables");

    private TargetReader() {}

    static Target read(Setting setting) {
        Setting.Mapping target =
                setting.mapping(Stream.concat(OWN_KEYS.stream(), TableSettingsReader.SHARED_KEYS.stream())
                        .toArray(String[]::new));
        String database = target.required("database").as(ValueParsers::database);
        S3Folder lake = target.required("lake").as(S3Folder::of);
        return new Target(
                target.required("environment")
                        .matching("[A-Za-z0-9][\\w-]{0,31}", "use up to 32 letters, digits, - and _"),
                target.required("region").as(ValueParsers::region),
                lake,
                target.optional("state")
                        .map(state -> state.as(text -> Target.stateFor(lake, text)))
                        .orElse(Target.stateIn(lake)),
                database,
                stagingDatabase(target, database),
                target.optional("engine").map(engine -> engine.as(Engine::of)).orElse(Engine.CRAWLER),
                target.optional("scanBudget")
                        .map(budget -> Integer.parseInt(
                                budget.matching("[1-9]\\d{0,8}", "give a number of files, such as 200")))
                        .orElse(Target.USUAL_SCAN_BUDGET),
                new Target.Partitioning(
                        target.optional("layout").map(layout -> layout.as(Layout::of)),
                        target.optional("timezone").map(zone -> zone.as(ValueParsers::zone)),
                        target.optional("rangeStart").map(start -> start.as(TargetReader::date)),
                        target.optional("moveFiles").map(Setting::flag).orElse(true),
                        target.optional("registerPartitions").map(Setting::flag).orElse(false),
                        target.optional("olakeCatalog").map(Setting::file)),
                TableSettingsReader.defaults(target),
                target.optional("sourceColumns").map(Setting::file),
                target.optional("mirror").map(mirror -> MirrorSettings.read(mirror, lake, access(target))),
                target.optional("autoSync").map(AutoSync::read).orElse(AutoSync.OFF),
                target.optional("newColumns")
                        .map(rule -> rule.matching("(?i)add|hold", "use add or hold"))
                        .filter("hold"::equalsIgnoreCase)
                        .isPresent(),
                target.optional("approval").map(Setting::flag).orElse(false),
                access(target),
                target.optional("schemas").stream()
                        .flatMap(list -> list.list().stream())
                        .map(schema -> schema.matching("[^/]+", "give a folder's name, without /"))
                        .toList(),
                target.optional("tables").map(TableSettingsReader::tables).orElse(Map.of()));
    }

    private static Target.Access access(Setting.Mapping target) {
        Target.Access access = new Target.Access(
                target.optional("crawlerRole").map(TargetReader::role),
                target.optional("role").map(TargetReader::role),
                target.optional("moverRole").map(TargetReader::role),
                target.optional("kmsKey").map(key -> key.as(ValueParsers::kmsKey)),
                target.optional("catalogKmsKey").map(key -> key.as(ValueParsers::kmsKey)),
                target.optional("stateKmsKey").map(key -> key.as(ValueParsers::kmsKey)));
        if (access.role().isPresent() || access.moverRole().isPresent()) {
            List<String> roles = Stream.of(access.role(), access.moverRole(), access.crawlerRole())
                    .flatMap(Optional::stream)
                    .distinct()
                    .toList();
            if (roles.size() < 3
                    || roles.stream().map(Target.Access::accountOf).distinct().count() > 1) {
                throw target.whole()
                        .error(
                                "a lake in another account needs role, moverRole and crawlerRole: three different roles in that account");
            }
        }
        return access;
    }

    private static String stagingDatabase(Setting.Mapping target, String database) {
        return target.optional("stagingDatabase")
                .map(staging -> staging.as(text -> {
                    if (text.equalsIgnoreCase(database)) {
                        throw new IllegalArgumentException(
                                "the crawler must not write to the database that people query");
                    }
                    return ValueParsers.database(text);
                }))
                .orElse(Target.stagingFor(database));
    }

    private static LocalDate date(String text) {
        String cure = "write the year first, as in 2019-11-01";
        if (!text.matches("(19|20)\\d\\d[-/]\\d\\d[-/]\\d\\d")) {
            throw new IllegalArgumentException(cure);
        }
        try {
            return LocalDate.parse(text.replace('/', '-'));
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException("there is no such day; " + cure, e);
        }
    }

    private static String role(Setting setting) {
        return setting.as(ValueParsers::role);
    }
}
