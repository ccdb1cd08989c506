package io.gluesmith.it.compat;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Compares JSON with what a release printed. A public format may grow, and nothing in it may go or change.
 *
 * @param varyingFields those that depend on the day, on the time of a run, or on chance; only their type counts
 * @param varyingText a pattern for such parts of a text, as the number of projected days, which grows daily
 */
record Golden(Set<String> varyingFields, String varyingText) {
    void assertHolds(JsonNode actual, JsonNode released, String where) {
        compare(actual, released, where, true);
    }

    private void compare(JsonNode actual, JsonNode released, String where, boolean exactly) {
        assertThat(actual.getNodeType()).as("the type of %s", where).isEqualTo(released.getNodeType());
        if (released.isObject()) {
            released.properties()
                    .forEach(field -> compare(
                            actual.path(field.getKey()),
                            field.getValue(),
                            where + "/" + field.getKey(),
                            exactly && !varyingFields.contains(field.getKey())));
        } else if (released.isArray()) {
            assertThat(actual).as(where).hasSameSizeAs(released);
            IntStream.range(0, released.size())
                    .forEach(i -> compare(actual.get(i), released.get(i), where + "/" + i, exactly));
        } else if (exactly) {
            assertThat(steadyPartOf(actual)).as(where).isEqualTo(steadyPartOf(released));
        }
    }

    private String steadyPartOf(JsonNode value) {
        // 0.2.0 put a command that could not be pasted within a sentence. It now stands on a line of its own.
        return value.asText().replaceAll(varyingText, "N").replaceAll("(?<=gluesmith retire) --table \\w+", "");
    }
}
