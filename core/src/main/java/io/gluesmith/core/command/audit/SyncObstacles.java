package io.gluesmith.core.command.audit;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import io.gluesmith.core.aws.client.AwsClients;
import io.gluesmith.core.command.sync.Sync;
import io.gluesmith.core.command.sync.SyncJob;
import io.gluesmith.core.command.sync.SyncMode;
import io.gluesmith.core.config.Engine;
import io.gluesmith.core.config.Target;
import io.gluesmith.core.engine.survey.ScanMode;
import io.gluesmith.core.model.finding.Cure;
import io.gluesmith.core.model.finding.Finding;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.report.RefusedException;
import io.gluesmith.core.model.report.TableOutcome;
import io.gluesmith.core.model.report.TableReport;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Replaces the advice to sync, where a sync would not publish the table, with the reason why it would not. */
record SyncObstacles(Target target, AwsClients aws, Clock clock) {

    List<AuditedTable> explain(String schema, List<AuditedTable> tables) {
        S3Folder root = target.lake().child(schema);
        Set<String> folders = tables.stream()
                .filter(table -> table.findings().stream().anyMatch(SyncObstacles::advisesSync))
                .map(table -> S3Folder.parse(table.location()).orElseThrow())
                .filter(not(root::equals))
                .map(S3Folder::name)
                .collect(toSet());
        if (folders.isEmpty()) {
            return tables;
        }
        Function<String, Optional<String>> obstacles =
                obstacles(new SyncJob(target, schema, folders, new SyncMode(Engine.DIRECT, ScanMode.NEW, true), clock));
        return tables.stream()
                .map(table -> obstacles
                        .apply(table.location())
                        .map(reason -> table.with(table.findings().stream()
                                .map(finding -> advisesSync(finding)
                                        ? finding.cure("A sync would not publish it. " + reason)
                                        : finding)
                                .toList()))
                        .orElse(table))
                .toList();
    }

    /** By a table's location. */
    private Function<String, Optional<String>> obstacles(SyncJob job) {
        try {
            Map<String, String> reasons = new HashMap<>();
            for (TableReport table :
                    new Sync(aws, progress -> {}).plan(List.of(job)).tables()) {
                table.error()
                        .or(() -> table.warnings().stream()
                                .findFirst()
                                .filter(why -> table.status() == TableOutcome.SKIPPED))
                        .ifPresent(reason -> reasons.put(table.location(), reason));
            }
            return location -> Optional.ofNullable(reasons.get(location));
        } catch (RefusedException e) {
            return location -> Optional.ofNullable(e.getMessage());
        }
    }

    private static boolean advisesSync(Finding finding) {
        return finding.remedy().runs(Cure.Action.SYNC, Cure.Action.FULL_SYNC);
    }
}
