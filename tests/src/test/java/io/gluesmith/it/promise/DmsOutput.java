package io.gluesmith.it.promise;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.gluesmith.core.model.partition.DateLayout;
import io.gluesmith.core.model.text.Sql;
import io.gluesmith.it.support.TestLake;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import software.amazon.awssdk.services.s3.model.S3Object;

/** Writes rows into a table's folder as DMS would, and keeps what each file holds. */
final class DmsOutput {

    private static final DateTimeFormatter NAME =
            DateTimeFormatter.ofPattern("yyyyMMdd-HHmmssSSS", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final TestLake lake;
    private final String folder;
    private final EndpointSettings settings;
    private final Map<String, Stored> byPath = new TreeMap<>();

    private record Stored(Written file, String eTag) {}

    /**
     * One file.
     *
     * @param load the number of its full load, or 0 for changes
     * @param name its path as DMS wrote it, without a date folder or an extension
     * @param rows by column name, with Op where the file has it; a null is absent
     */
    record Written(int load, String name, Instant time, Map<String, String> types, List<Map<String, String>> rows) {
        boolean isLoad() {
            return load > 0;
        }

        String segment() {
            return name.substring(0, name.indexOf("LOAD"));
        }

        /** Equal for the segments of one load. */
        String segmenting() {
            return segment().replaceAll("\\d|_.*", "");
        }
    }

    DmsOutput(TestLake lake, String folder, EndpointSettings settings) {
        this.lake = lake;
        this.folder = folder;
        this.settings = settings;
    }

    void load(int load, String name, Instant time, Map<String, String> types, List<Map<String, String>> rows) {
        put("", new Written(load, name, time, types, rows));
    }

    void changes(Instant time, Map<String, String> types, List<Map<String, String>> rows) {
        String dated = settings.layout() instanceof DateLayout layout
                ? layout.folderAt(LocalDateTime.ofInstant(time, ZoneOffset.UTC)).path()
                : "";
        put(dated, new Written(0, NAME.format(time), time, types, rows));
    }

    void wipe() {
        lake.writer.deleteAll(folder);
        byPath.clear();
    }

    /** The files in the folder by path, as of the last {@link #follow}, with those written since. */
    SortedMap<String, Written> files() {
        SortedMap<String, Written> files = new TreeMap<>();
        byPath.forEach((path, stored) -> files.put(path, stored.file()));
        return files;
    }

    /** Lists the folder after a command, and knows a file that has moved by its name and its bytes. */
    void follow() {
        Map<String, String> eTags =
                lake
                        .aws
                        .s3()
                        .listObjectsV2Paginator(list -> list.bucket(lake.name).prefix(folder))
                        .contents()
                        .stream()
                        .collect(toMap(object -> object.key().substring(folder.length()), S3Object::eTag));
        List<Stored> left = new ArrayList<>();
        List.copyOf(byPath.keySet()).stream()
                .filter(path -> !eTags.containsKey(path))
                .forEach(path -> left.add(byPath.remove(path)));
        new TreeMap<>(eTags)
                .forEach((path, eTag) -> byPath.computeIfAbsent(path, unknown -> {
                    Stored moved = left.stream()
                            .filter(stored -> stored.eTag().equals(eTag)
                                    && path.substring(path.lastIndexOf('/') + 1)
                                            .startsWith(stored.file().name().replace('/', '_')))
                            .findFirst()
                            .orElseThrow(() -> new AssertionError(
                                    folder + path + " is no file that DMS wrote and that has moved."));
                    left.remove(moved);
                    return moved;
                }));
    }

    private void put(String dateFolder, Written file) {
        String path =
                dateFolder + file.name() + (settings.csv() ? ".csv" + (settings.gzip() ? ".gz" : "") : ".parquet");
        lake.writer.put(folder + path, settings.csv() ? csv(file) : parquet(file), file.time());
        String eTag = lake.aws
                .s3()
                .headObject(head -> head.bucket(lake.name).key(folder + path))
                .eTag();
        byPath.put(path, new Stored(file, eTag));
    }

    private byte[] parquet(Written file) {
        return lake.aws
                .duckDb()
                .parquet(file.rows().stream()
                        .map(row -> file.types().entrySet().stream()
                                .map(column -> "CAST(%s AS %s) AS %s"
                                        .formatted(
                                                row.containsKey(column.getKey())
                                                        ? Sql.literal(row.get(column.getKey()))
                                                        : "NULL",
                                                column.getValue(),
                                                Sql.identifier(column.getKey())))
                                .collect(joining(", ", "SELECT ", "")))
                        .collect(joining(" UNION ALL ")));
    }

    private byte[] csv(Written file) {
        Stream<Stream<String>> rows = file.rows().stream()
                .map(row -> file.types().keySet().stream()
                        .map(column -> row.containsKey(column) ? quoted(row.get(column)) : settings.nullMarker()));
        String text = Stream.concat(Stream.of(file.types().keySet().stream()).filter(names -> settings.header()), rows)
                .map(values -> values.collect(joining(String.valueOf(settings.delimiter()), "", "\n")))
                .collect(joining());
        return settings.gzip() ? TestLake.gzip(text) : text.getBytes(UTF_8);
    }

    private String quoted(String value) {
        return value.chars().anyMatch(c -> c == settings.delimiter() || "\"\r\n".indexOf(c) >= 0)
                ? '"' + value.replace("\"", "\"\"") + '"'
                : value;
    }
}
