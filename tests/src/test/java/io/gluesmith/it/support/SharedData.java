package io.gluesmith.it.support;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Other people's files, which lie beside the repository and not in it. */
public final class SharedData {
    /** As seen from this module's folder, where Maven runs the tests. */
    private static final Path BESIDE = Path.of("../../shared/data");

    private SharedData() {}

    /** Skips the test if the whole folder is absent, unless {@code -Dgluesmith.data} names it. A missing file fails its test. */
    public static Path path(String name) {
        String named = System.getProperty("gluesmith.data");
        if (named != null) {
            return Path.of(named, name);
        }
        assumeTrue(
                Files.isDirectory(BESIDE),
                "There is no " + BESIDE.toAbsolutePath().normalize() + ".");
        return BESIDE.resolve(name);
    }
}
