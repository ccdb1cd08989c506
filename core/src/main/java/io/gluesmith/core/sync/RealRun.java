package io.gluesmith.core.sync;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import io.gluesmith.core.apply.Deadline;
import io.gluesmith.core.apply.PlanApplier;
import io.gluesmith.core.apply.Receipt;
import io.gluesmith.core.aws.AwsClients;
import io.gluesmith.core.glue.PublishedTables;
import io.gluesmith.core.journal.JournalReader;
import io.gluesmith.core.journal.JournalWriter;
import io.gluesmith.core.journal.MoveLock;
import io.gluesmith.core.lake.S3Folder;
import io.gluesmith.core.memory.Memories;
import io.gluesmith.core.plan.TablePlan;
import io.gluesmith.core.report.RefusedException;
import io.gluesmith.core.s3.FileMover;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Plans and applies, and after a surprise plans again. */
public final class RealRun implements SyncSteps {
    private final SyncJob job;
    private final FileMover mover;
    private final Memories memories;
    private final SurveyStep survey;
    private final PublishStep publish;
    private final PublishedTables published;
    private final PlanApplier applier;
    private final JournalWriter journal;
    private final Deadline deadline;
    private final SyncListener listener;

    public RealRun(
            SyncJob job,
            AwsClients aws,
            PublishedTables published,
            JournalWriter journal,
            Deadline deadline,
            SyncListener listener) {
        this.job = job;
        this.mover = new FileMover(aws, job.folder().bucket());
        this.memories = new Memories(journal.state());
        this.survey = new SurveyStep(job, aws, mover, memories, published, published::definition);
        this.publish = new PublishStep(job, aws, published);
        this.published = published;
        this.applier = new PlanApplier(mover, published, job.target().lake(), journal, deadline, listener::moved);
        this.journal = journal;
        this.deadline = deadline;
        this.listener = listener;
    }

    @Override
    public List<TableProgress> moveFiles(List<TableProgress> batch) {
        List<TableProgress> tables = batch.stream().map(TableProgress::retried).toList();
        do {
            tables = survey.plan(tables, deadline, listener::advanced);
            remember(tables);
            tables = apply(tables, TableProgress::waitsForMover, this::underLock);
            mover.forget();
        } while (!deadline.hasPassed() && anyWaits(tables, TableProgress::waitsForMover));
        return tables;
    }

    @Override
    public List<TableProgress> publish(List<TableProgress> batch) {
        List<TableProgress> tables =
                unlessUndone(batch.stream().map(TableProgress::retried).toList());
        published.fetch(tables.stream()
                .filter(TableProgress::waitsForPublisher)
                .flatMap(table -> table.task().names().stream())
                .toList());
        while (anyWaits(tables, TableProgress::waitsForPublisher)) {
            tables = apply(
                    publish.plan(tables), TableProgress::waitsForPublisher, plans -> applier.apply(plans, () -> false));
        }
        return tables;
    }

    /** Nothing is written for a folder that is no table, since the lake may have been given wrongly. */
    private void remember(List<TableProgress> surveyed) {
        memories.save(surveyed.stream()
                        .filter(not(TableProgress::isNotATable))
                        .map(TableProgress::location)
                        .toList())
                .ifPresent(journal::couldNotRemember);
        memories.forget();
    }

    /** An undo may come between the steps, or before a redrive. The table would then not see the files that went back. */
    private List<TableProgress> unlessUndone(List<TableProgress> batch) {
        Predicate<TableProgress> atRisk =
                table -> table.waitsForPublisher() && table.applied().changed();
        if (batch.stream().noneMatch(atRisk) || !JournalReader.isBeingUndone(journal.state(), journal.run())) {
            return batch;
        }
        String error = "Run " + journal.run() + " was undone before this table was published. Start a new sync.";
        return batch.stream()
                .map(table -> atRisk.test(table) ? table.failed(error, false) : table)
                .toList();
    }

    private static boolean anyWaits(List<TableProgress> batch, Predicate<TableProgress> waits) {
        return batch.stream()
                .anyMatch(table -> waits.test(table) && table.transientError().isEmpty());
    }

    private List<TableProgress> apply(
            List<TableProgress> batch,
            Predicate<TableProgress> waits,
            Function<List<TablePlan>, List<Receipt>> applying) {
        Predicate<TableProgress> due = table -> waits.test(table) && table.isAt(Stage.Planned.class);
        List<TablePlan> plans = batch.stream()
                .filter(due)
                .map(TableProgress::plan)
                .filter(plan -> !plan.changes().isEmpty())
                .toList();
        Map<S3Folder, Receipt> receipts = new HashMap<>();
        if (!plans.isEmpty()) {
            listener.checkpoint(batch);
            applying.apply(plans).forEach(receipt -> receipts.put(receipt.plan().location(), receipt));
        }
        return batch.stream()
                .map(table -> {
                    if (!due.test(table)) {
                        return table;
                    }
                    TableProgress next = table.after(
                            receipts.getOrDefault(table.location(), Receipt.untried(table.plan(), Optional.empty())));
                    listener.advanced(next);
                    return next;
                })
                .toList();
    }

    private List<Receipt> underLock(List<TablePlan> plans) {
        try (MoveLock.Hold hold =
                new MoveLock(journal.state(), job.direction(), MoveLock.Timing.USUAL, job.clock()).acquire()) {
            return applier.apply(plans, hold::isSafe);
        } catch (RefusedException busy) {
            Optional<Receipt.Failure> failure =
                    Optional.of(new Receipt.Failure(requireNonNull(busy.getMessage()), true));
            return plans.stream().map(plan -> Receipt.untried(plan, failure)).toList();
        }
    }
}
