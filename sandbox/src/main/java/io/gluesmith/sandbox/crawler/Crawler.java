package io.gluesmith.sandbox.crawler;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.gluesmith.sandbox.gateway.AwsError;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** One crawler: its settings, its phase and its last crawl. */
final class Crawler {
    /** Long enough for a caller that asks at once to meet each phase. */
    private static final long STARTING_MILLIS = 80;

    private static final long RUNNING_MILLIS = 40;
    private static final long STOPPING_MILLIS = 40;

    private final CrawlerControls controls;
    private final ObjectNode fields;
    private CrawlerDefinition definition;
    private CrawlerPhase phase = CrawlerPhase.IDLE;
    private boolean cancelled;

    Crawler(ObjectNode request, CrawlerControls controls) {
        this.controls = controls;
        this.definition = CrawlerDefinition.parse(request);
        this.fields = request.without("Tags");
        fields.put("Version", 1).put("CreationTime", now()).put("LastUpdated", now());
        ObjectNode policy = fields.withObjectProperty("SchemaChangePolicy");
        policy.putIfAbsent("UpdateBehavior", policy.textNode("UPDATE_IN_DATABASE"));
        policy.putIfAbsent("DeleteBehavior", policy.textNode("DEPRECATE_IN_DATABASE"));
        fields.putIfAbsent("RecrawlPolicy", fields.objectNode().put("RecrawlBehavior", "CRAWL_EVERYTHING"));
    }

    ObjectNode describe() {
        synchronized (controls) {
            ObjectNode description = fields.deepCopy().put("State", phase.state());
            // A request has the cron expression alone, and a description wraps it.
            String schedule = fields.path("Schedule").asText("");
            description.remove("Schedule");
            if (!schedule.isEmpty()) {
                description
                        .putObject("Schedule")
                        .put("ScheduleExpression", schedule)
                        .put("State", "SCHEDULED");
            }
            return description;
        }
    }

    /** Fields that the request leaves out keep their values. */
    void update(ObjectNode request) {
        synchronized (controls) {
            requireIdle();
            definition = CrawlerDefinition.parse(fields.deepCopy().setAll(request));
            fields.setAll(request);
            fields.put("Version", fields.path("Version").asInt() + 1).put("LastUpdated", now());
        }
    }

    void requireIdle() {
        synchronized (controls) {
            if (phase != CrawlerPhase.IDLE) {
                throw refusal("CrawlerRunningException", "has already started");
            }
        }
    }

    void start(Executor threads, Consumer<CrawlerDefinition> work) {
        synchronized (controls) {
            requireIdle();
            cancelled = false;
            enter(controls.isHeldAt(CrawlerPhase.RUNNING) ? CrawlerPhase.RUNNING : CrawlerPhase.STARTING);
            Optional<String> plannedFailure = controls.begin();
            CrawlerDefinition settings = definition;
            BigDecimal startTime = now();
            threads.execute(() -> crawl(startTime, plannedFailure, () -> work.accept(settings)));
        }
    }

    void stop() {
        synchronized (controls) {
            if (phase == CrawlerPhase.IDLE) {
                throw refusal("CrawlerNotRunningException", "isn't running");
            }
            if (phase == CrawlerPhase.STOPPING) {
                throw refusal("CrawlerStoppingException", "is stopping");
            }
            cancelled = true;
            enter(CrawlerPhase.STOPPING);
        }
    }

    private void crawl(BigDecimal startTime, Optional<String> plannedFailure, Runnable work) {
        try {
            Thread.sleep(STARTING_MILLIS);
            controls.awaitRelease(CrawlerPhase.STARTING, this::isCancelled);
            synchronized (controls) {
                enter(cancelled ? CrawlerPhase.STOPPING : CrawlerPhase.RUNNING);
            }
            Thread.sleep(RUNNING_MILLIS);
            controls.awaitRelease(CrawlerPhase.RUNNING, this::isCancelled);
            Optional<String> failure = isCancelled() ? Optional.empty() : plannedFailure.or(() -> failureOf(work));
            enter(CrawlerPhase.STOPPING);
            Thread.sleep(STOPPING_MILLIS);
            controls.awaitRelease(CrawlerPhase.STOPPING, () -> false);
            finish(startTime, failure);
        } catch (InterruptedException sandboxIsClosing) {
            Thread.currentThread().interrupt();
        }
    }

    private static Optional<String> failureOf(Runnable work) {
        try {
            work.run();
            return Optional.empty();
        } catch (RuntimeException | LinkageError e) {
            return Optional.of(e.toString());
        }
    }

    private void finish(BigDecimal startTime, Optional<String> failure) {
        synchronized (controls) {
            String status = failure.isPresent() ? "FAILED" : "SUCCEEDED";
            ObjectNode last = fields.putObject("LastCrawl")
                    .put("Status", cancelled ? "CANCELLED" : status)
                    .put("StartTime", startTime)
                    .put("LogGroup", "/aws-glue/crawlers")
                    .put("LogStream", definition.name());
            failure.ifPresent(message -> last.put("ErrorMessage", message));
            enter(CrawlerPhase.IDLE);
        }
    }

    private void enter(CrawlerPhase next) {
        synchronized (controls) {
            phase = next;
            controls.entered(next);
        }
    }

    private boolean isCancelled() {
        synchronized (controls) {
            return cancelled;
        }
    }

    private AwsError refusal(String exception, String state) {
        return AwsError.glue(exception, "Crawler with name " + definition.name() + " " + state);
    }

    /** With milliseconds, since two crawls here can start within one second, as no two real ones can. */
    private static BigDecimal now() {
        return BigDecimal.valueOf(System.currentTimeMillis(), 3);
    }
}
