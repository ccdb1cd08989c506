package io.gluesmith.core.model.lake;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A format that lakes often hold, and that Gluesmith does not publish. */
public enum ForeignFormat {
    JSON("JSON", "(nd)?jsonl?", "(\u00EF\u00BB\u00BF)?\\s*(\\[\\s*)?\\{\\s*[\"}]"),
    AVRO("Avro", "avro", "Obj\\x01"),
    ORC("ORC", "orc", "ORC"),
    GZIP("gzip-compressed text", "gz", "\\x1F\\x8B");

    /** How much of a file's start tells them apart. */
    public static final int SIGNATURE = 64;

    private final String label;
    private final Pattern name;
    private final Pattern start;

    ForeignFormat(String label, String extension, String start) {
        this.label = label;
        this.name = Pattern.compile("(?i)\\." + extension + "(\\.\\w+)?$");
        this.start = Pattern.compile(start);
    }

    public static Optional<ForeignFormat> ofName(String fileName) {
        return Stream.of(values())
                .filter(format -> format.name.matcher(fileName).find())
                .findFirst();
    }

    /** For a name that says nothing, as Firehose's do. */
    public static Optional<ForeignFormat> ofStart(byte[] bytes) {
        String text = new String(bytes, 0, Math.min(bytes.length, SIGNATURE), ISO_8859_1);
        return Stream.of(values())
                .filter(format -> format.start.matcher(text).lookingAt())
                .findFirst();
    }

    public FileFault fault() {
        return new FileFault(
                FileFault.Kind.FOREIGN,
                "it is " + label + ", which Gluesmith does not publish",
                "Have its writer convert it to Parquet, or keep it out of the folders that are synced.");
    }

    public String label() {
        return label;
    }
}
