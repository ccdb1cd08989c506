package io.gluesmith.it.sync;

import io.gluesmith.core.config.Engine;
import io.gluesmith.core.model.report.TableReport;
import io.gluesmith.it.support.Lake;

/** What {@link NewFilesTest} and {@link NewFilesIT} share. */
abstract class NewFilesFixture<L extends Lake> {

    final L lake;

    NewFilesFixture(L lake) {
        this.lake = lake;
    }

    TableReport sync() {
        return lake.sync(Engine.DIRECT).tables().get(0);
    }
}
