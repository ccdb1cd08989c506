package io.gluesmith.core.model.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Function;

/** Decodes a file that a person saved, which on Windows may well start with a byte-order mark or be UTF-16. */
public final class TypedText {
    public static final int LONGEST_FILE = 16_000_000;

    private TypedText() {}

    /** Empty when the bytes are in some other encoding, which could only be guessed at. */
    public static Optional<String> decode(byte[] content) {
        String start = HexFormat.of().formatHex(content, 0, Math.min(2, content.length));
        Charset charset = start.equals("fffe") || start.equals("feff") ? StandardCharsets.UTF_16 : UTF_8;
        try {
            String text = charset.newDecoder().decode(ByteBuffer.wrap(content)).toString();
            return Optional.of(text.startsWith("\uFEFF") ? text.substring(1) : text);
        } catch (CharacterCodingException e) {
            return Optional.empty();
        }
    }

    /** Reads a file that a person named. What goes wrong is handed to {@code refusal} as a sentence. */
    public static byte[] bytesOf(Path file, Function<String, RuntimeException> refusal) {
        try (InputStream in = Files.newInputStream(file)) {
            return withinLimit(file.toString(), in.readNBytes(LONGEST_FILE + 1), refusal);
        } catch (NoSuchFileException e) {
            throw refusal.apply("Cannot read " + file + " because there is no such file.");
        } catch (IOException e) {
            throw refusal.apply("Cannot read " + file + ": " + e.getMessage() + ".");
        }
    }

    public static byte[] withinLimit(String file, byte[] content, Function<String, RuntimeException> refusal) {
        if (content.length > LONGEST_FILE) {
            throw refusal.apply(
                    "Cannot read " + file + " because it is over the limit of 16 MB. Check that it is the right file.");
        }
        return content;
    }

    /** Reads saved JSON, in which no key may come twice. */
    public static JsonNode json(String file, byte[] content, Function<String, RuntimeException> refusal) {
        String text = decode(content).orElseThrow(() -> refusal.apply(file + " is not UTF-8 text. Save it as UTF-8."));
        try {
            return Json.MAPPER
                    .reader()
                    .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(text);
        } catch (JsonProcessingException e) {
            int line = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
            throw refusal.apply(
                    "%s line %d: this is not valid JSON: %s.".formatted(file, line, e.getOriginalMessage()));
        }
    }
}
