package io.gluesmith.core.config;

import java.time.Duration;
import java.util.Optional;

/**
 * When the deployed workflow syncs a target unasked.
 *
 * @param quiet how long after its last file a full load counts as finished
 * @param staleAfter how long a table may go without a file before an alarm says so
 */
public record AutoSync(boolean events, Optional<Duration> every, Duration quiet, Optional<Duration> staleAfter) {
    public static final AutoSync OFF = new AutoSync(false, Optional.empty(), Duration.ofMinutes(5), Optional.empty());

    public boolean isOn() {
        return events || every.isPresent();
    }

    static AutoSync read(Setting setting) {
        Setting.Mapping keys = setting.mapping("events", "every", "quiet", "staleAfter");
        AutoSync read = new AutoSync(
                keys.optional("events").map(Setting::flag).orElse(false),
                keys.optional("every", AutoSync::period),
                keys.optional("quiet", ValueParsers::duration).orElse(OFF.quiet),
                keys.optional("staleAfter", ValueParsers::duration));
        if (!read.isOn() && keys.optional("events").isEmpty()) {
            throw setting.error("autoSync needs events: true, every, or both");
        }
        return read;
    }

    private static Duration period(String text) {
        Duration period = ValueParsers.duration(text);
        if (period.toMinutes() < 1) {
            throw new IllegalArgumentException("give at least 1m");
        }
        return period;
    }
}
