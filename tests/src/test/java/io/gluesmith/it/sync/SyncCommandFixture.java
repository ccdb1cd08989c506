package io.gluesmith.it.sync;

import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.it.support.Lake;
import io.gluesmith.it.support.Programs;

/** What {@link SyncCommandTest} and {@link SyncCommandIT} share. */
abstract class SyncCommandFixture<L extends Lake> {

    final L lake;

    SyncCommandFixture(L lake) {
        this.lake = lake;
    }

    static void assertOneLine(Programs.Result result, int exitCode, String message) {
        assertThat(result.err().lines()).singleElement().asString().startsWith("gluesmith: " + message);
        assertThat(result.exitCode()).isEqualTo(exitCode);
    }
}
