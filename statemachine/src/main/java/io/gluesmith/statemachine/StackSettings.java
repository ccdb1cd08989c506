package io.gluesmith.statemachine;

import io.gluesmith.core.config.ConfigSection;
import io.gluesmith.core.config.Configuration;
import io.gluesmith.core.config.Setting;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What an organisation asks of anything that is deployed.
 *
 * @param permissionsBoundary the name or the ARN of a managed policy, for every role
 */
public record StackSettings(String name, Map<String, String> tags, Optional<String> permissionsBoundary) {
    public static final StackSettings DEFAULT = new StackSettings("Gluesmith", Map.of(), Optional.empty());

    public static final ConfigSection<StackSettings> SECTION = new ConfigSection<>(
            "stack", StackSettings.class, StackSettings::read, false, "There is no stack section in gluesmith.yaml.");

    public static StackSettings of(Configuration configuration) {
        return configuration.find(SECTION).orElse(DEFAULT);
    }

    private static StackSettings read(Setting setting) {
        Setting.Mapping stack = setting.mapping("name", "tags", "permissionsBoundary");
        Map<String, String> tags = new TreeMap<>();
        stack.optional("tags")
                .ifPresent(all -> all.entries().forEach((key, value) -> {
                    if (!key.matches("(?!(?i:aws:))[\\p{L}\\p{N} _.:/=+@-]{1,128}")) {
                        throw value.error(
                                "a tag's key takes up to 128 letters, digits, spaces and _ . : / = + - @, and cannot start with aws:");
                    }
                    tags.put(
                            key,
                            value.matching(
                                    "[\\p{L}\\p{N} _.:/=+@-]{1,256}",
                                    "use up to 256 letters, digits, spaces and _ . : / = + - @"));
                }));
        return new StackSettings(
                stack.optional("name").map(name -> name.as(StackSettings::name)).orElse(DEFAULT.name),
                tags,
                stack.optional("permissionsBoundary")
                        .map(policy -> policy.matching(
                                "(arn:aws[\\w-]*:iam::(\\d{12}|aws):policy/)?[\\w+=,.@/-]{1,640}",
                                "give a managed policy's name or its ARN")));
    }

    /** Throws an IllegalArgumentException that says what would be right. */
    public static String name(String text) {
        if (!text.matches("[A-Za-z][A-Za-z0-9-]{0,63}")) {
            throw new IllegalArgumentException("use a letter, then up to 63 letters, digits and -");
        }
        return text;
    }

    /** Each stack has its own, so that it sets off no other's alarms. A metric from a log filter can have no fixed dimension. */
    public String metricNamespace() {
        return name.equals(DEFAULT.name) ? "Gluesmith" : "Gluesmith/" + name;
    }

    /** It is known beforehand, so that gluesmith start can find it, and so that the functions' policies need not wait for its ARN. */
    public String stateMachine() {
        return name.toLowerCase(Locale.ROOT);
    }
}
