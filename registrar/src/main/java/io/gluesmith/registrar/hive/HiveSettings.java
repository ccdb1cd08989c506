package io.gluesmith.registrar.hive;

import io.gluesmith.core.config.PrivateCa;
import io.gluesmith.core.config.Setting;
import io.gluesmith.core.config.ValueParsers;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;

/**
 * How to reach the HiveServer2 that a cluster record names.
 *
 * @param secret the name of a secret with a username and a password
 * @param timeout for a connection, and for each statement
 */
public record HiveSettings(
        int port, Auth auth, Optional<String> secret, boolean tls, Optional<PrivateCa> ca, Duration timeout) {
    /** The values of hive.server2.authentication that need no Kerberos. */
    public enum Auth {
        NONE,
        NOSASL,
        LDAP
    }

    public static HiveSettings read(Setting setting) {
        Setting.Mapping hive = setting.mapping("port", "auth", "secret", "tls", "ca", "timeout");
        Auth auth = hive.optional("auth")
                .map(name -> Auth.valueOf(name.matching("(?i)none|nosasl|ldap", "use none, nosasl or ldap")
                        .toUpperCase(Locale.ROOT)))
                .orElse(Auth.NONE);
        boolean tls = hive.optional("tls").map(Setting::flag).orElse(false);
        if (!tls && hive.optional("ca").isPresent()) {
            throw hive.required("ca").error("ca needs tls: true");
        }
        return new HiveSettings(
                hive.optional("port").map(port -> port.as(HiveSettings::port)).orElse(10_000),
                auth,
                hive.optional("secret")
                        .map(name -> name.as(ValueParsers::secret))
                        .or(() -> auth == Auth.LDAP ? Optional.of("gluesmith/hive") : Optional.empty()),
                tls,
                hive.optional("ca").map(pem -> pem.as(PrivateCa::of)),
                hive.optional("timeout")
                        .map(time -> time.as(HiveSettings::timeout))
                        .orElse(Duration.ofSeconds(30)));
    }

    private static int port(String text) {
        if (!text.matches("[1-9]\\d{0,4}") || Integer.parseInt(text) > 65_535) {
            throw new IllegalArgumentException("give a port's number, such as 10000");
        }
        return Integer.parseInt(text);
    }

    private static Duration timeout(String text) {
        Duration time = ValueParsers.duration(text);
        if (time.isZero() || time.toSeconds() > 50) {
            throw new IllegalArgumentException(
                    "give from 1s to 50s, so that the function has time to store what failed");
        }
        return time;
    }
}
