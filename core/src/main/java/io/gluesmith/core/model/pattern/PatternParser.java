package io.gluesmith.core.model.pattern;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a pattern from left to right. */
final class PatternParser {
    private static final Pattern LABEL = Pattern.compile("([^{}/=]*)=");
    private static final Pattern KEY_NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_]{0,127}");
    private static final String FORM = "a placeholder is {column, default, granularity}";

    private final String text;
    private final Purpose purpose;
    private int at;

    enum Purpose {
        TO_WRITE,
        TO_READ
    }

    PatternParser(String text, Purpose purpose) {
        this.purpose = purpose;
        this.text = text;
    }

    List<FolderPattern> folders() {
        List<FolderPattern> folders = new ArrayList<>();
        skip('/');
        while (at < text.length()) {
            int start = at;
            FolderPattern folder = folder();
            if (purpose == Purpose.TO_WRITE
                    && folder.isStatic()
                    && folders.stream().anyMatch(earlier -> earlier.isKey() && !earlier.isStatic())) {
                throw malformed(start, "a static key follows a dynamic one; put the static keys first");
            }
            if (folder.label().isPresent()
                    && folders.stream()
                            .anyMatch(earlier -> earlier.label().isPresent()
                                    && earlier.keyName().equals(folder.keyName()))) {
                throw malformed(start, "a key is named twice; give each its own name");
            }
            folders.add(folder);
            skip('/');
        }
        return List.copyOf(folders);
    }

    private FolderPattern folder() {
        Optional<String> label = label();
        int start = at;
        List<PatternPart> parts = new ArrayList<>();
        while (at < text.length() && !sees('/')) {
            if (sees('}')) {
                throw malformed(at, "this } closes nothing; " + FORM);
            }
            parts.add(sees('{') ? placeholder() : new PatternPart.Text(until("{}/")));
        }
        FolderPattern folder = new FolderPattern(label, List.copyOf(parts));
        if (folder.placeholders().isEmpty() && folder.text().isBlank()) {
            throw malformed(start, "a folder is empty; give it text or a placeholder");
        }
        if (!folder.isKey() && folder.text().matches("\\.\\.?")) {
            throw malformed(start, "a folder cannot be named . or ..; give it a name");
        }
        return folder;
    }

    private Optional<String> label() {
        Matcher label = LABEL.matcher(text).region(at, text.length());
        if (!label.lookingAt()) {
            return Optional.empty();
        }
        if (purpose == Purpose.TO_WRITE
                ? !KEY_NAME.matcher(label.group(1)).matches()
                : label.group(1).isEmpty()) {
            throw malformed(at, "a key's name must be a letter, then up to 127 letters, digits and _");
        }
        at = label.end();
        return Optional.of(label.group(1));
    }

    private PatternPart placeholder() {
        int opening = at++;
        Optional<String> column = column();
        expect(',', opening);
        String fallback = until(",{}").strip();
        expect(',', opening);
        skipSpaces();
        int start = at;
        String spelling = unquoted(until(",{}/"));
        expect('}', opening);
        Optional<Granularity> granularity = Granularity.spelled(spelling);
        if (granularity.isEmpty() && !spelling.isEmpty()) {
            throw malformed(start, "the granularity must be YYYY, YY, MM, WW, DD, HH or nothing");
        }
        return new PatternPart.Placeholder(
                column, fallback.isEmpty() ? "default_" + column.orElse("now") : fallback, granularity);
    }

    /** A name with commas or braces in it is written in double quotes, as in SQL. */
    private Optional<String> column() {
        skipSpaces();
        int start = at;
        boolean quoted = sees('"');
        String name = (quoted ? quotedName() : unquoted(until(",{}"))).toLowerCase(Locale.ROOT);
        if (name.isEmpty()) {
            throw malformed(start, "a column's name or now() is missing");
        }
        skipSpaces();
        return !quoted && name.equals("now()") ? Optional.empty() : Optional.of(name);
    }

    /** OLake allows single quotes around a part. */
    private static String unquoted(String part) {
        return part.strip().replaceFirst("(?s)^'(.*)'$", "$1");
    }

    private String quotedName() {
        int opening = at;
        List<String> pieces = new ArrayList<>();
        while (skip('"')) {
            pieces.add(until("\""));
            if (!skip('"')) {
                throw malformed(opening, "this quote is never closed");
            }
        }
        return String.join("\"", pieces);
    }

    private void expect(char wanted, int opening) {
        if (at == text.length()) {
            throw malformed(opening, "this { is never closed; " + FORM);
        }
        if (!skip(wanted)) {
            throw malformed(at, "\"" + wanted + "\" is expected; " + FORM);
        }
    }

    private String until(String stops) {
        int start = at;
        while (at < text.length() && stops.indexOf(text.charAt(at)) < 0) {
            at++;
        }
        return text.substring(start, at);
    }

    private void skipSpaces() {
        while (sees(' ')) {
            at++;
        }
    }

    private boolean skip(char wanted) {
        boolean there = sees(wanted);
        at += there ? 1 : 0;
        return there;
    }

    private boolean sees(char wanted) {
        return at < text.length() && text.charAt(at) == wanted;
    }

    private MalformedPatternException malformed(int index, String cure) {
        return new MalformedPatternException(text, index, cure);
    }
}
