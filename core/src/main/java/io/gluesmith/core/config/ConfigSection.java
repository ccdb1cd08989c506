package io.gluesmith.core.config;

import java.util.function.Function;

/**
 * A top-level section of the configuration that belongs to another module, which says here how to read it.
 *
 * @param standsAlone whether a file with this section needs no targets
 * @param whenMissing what to say to someone who needs it and has none
 */
public record ConfigSection<T>(
        String key, Class<T> type, Function<Setting, T> reader, boolean standsAlone, String whenMissing) {}
