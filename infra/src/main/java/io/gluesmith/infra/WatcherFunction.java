package io.gluesmith.infra;

import io.gluesmith.core.config.AutoSync;
import java.util.List;

/** The functions that look after a target with autoSync. They only read it. */
enum WatcherFunction implements FunctionAccess {
    WATCH_FILES,
    START_DUE_SYNCS,
    COUNT_PROBLEMS;

    @Override
    public List<Grant> needs(TargetGrants target) {
        AutoSync settings = target.target().autoSync();
        List<List<Grant>> grants = switch (this) {
            case WATCH_FILES ->
                settings.events() ? List.of(target.readLake(), target.published("glue:GetTables")) : List.of();
            case START_DUE_SYNCS -> List.of(target.listLake());
            case COUNT_PROBLEMS ->
                List.of(
                        target.readLake(),
                        target.readState(),
                        target.readSettings(),
                        target.published("glue:GetPartitions"),
                        target.published("glue:GetTables"));
        };
        return settings.isOn() ? grants.stream().flatMap(List::stream).toList() : List.of();
    }
}
