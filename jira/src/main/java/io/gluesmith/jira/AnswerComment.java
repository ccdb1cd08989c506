package io.gluesmith.jira;

import static io.gluesmith.jira.CommentBody.Span.plain;
import static io.gluesmith.jira.CommentBody.Span.strong;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import io.gluesmith.core.model.report.Report;
import io.gluesmith.core.model.report.ReportText;
import io.gluesmith.core.model.report.TableOutcome;
import io.gluesmith.core.model.report.TableReport;
import io.gluesmith.core.model.text.Json;
import io.gluesmith.core.model.text.Words;
import io.gluesmith.jira.CommentBody.Banner;
import io.gluesmith.jira.CommentBody.Block;
import io.gluesmith.jira.CommentBody.Bullets;
import io.gluesmith.jira.CommentBody.Code;
import io.gluesmith.jira.CommentBody.Heading;
import io.gluesmith.jira.CommentBody.Link;
import io.gluesmith.jira.CommentBody.Mood;
import io.gluesmith.jira.CommentBody.Paragraph;
import io.gluesmith.jira.TableSection.Detail;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Lays a report out as a comment: whole when Jira will take it, and otherwise as a summary that always fits. */
final class AnswerComment {
    /** Jira refuses more than 32,767 characters, and does not say how it counts those of ADF. */
    static final int LIMIT = 30_000;

    // Escaping at most doubles text, so with these a summary that details no table is within the limit.
    private static final int SENTENCE_LENGTH = 600;
    private static final int ERROR_LENGTH = 4_000;
    private static final int NAME_LIST_LENGTH = 1_000;
    private static final int DETAILED_TABLES = 10;
    private static final int SUMMARY_WARNINGS = 2;

    /** No table takes fewer characters, so a huge report need not be laid out to know that it will not fit. */
    private static final int SHORTEST_SECTION = 30;

    private final JiraSettings settings;
    private final Report report;
    private final URI executionLink;
    private final boolean awaitsApproval;
    private final List<TableReport> tables;

    AnswerComment(JiraSettings settings, Report report, URI executionLink, boolean awaitsApproval) {
        this.awaitsApproval = awaitsApproval;
        this.settings = settings;
        this.report = report;
        this.executionLink = executionLink;
        // A warning on an unchanged table may mean hidden rows, so it outranks a table that was simply created.
        this.tables = report.noteworthyTables().stream()
                .sorted(comparing(table -> !hasProblem(table)))
                .toList();
    }

    boolean awaitsApproval() {
        return awaitsApproval;
    }

    private static boolean hasProblem(TableReport table) {
        return table.status() == TableOutcome.FAILED
                || table.status() == TableOutcome.CONFLICT
                || table.error().isPresent()
                || !table.warnings().isEmpty();
    }

    /** Empty when it is too long for a comment. */
    Optional<CommentBody> inFull() {
        if (tables.size() > LIMIT / SHORTEST_SECTION) {
            return Optional.empty();
        }
        List<Block> blocks = opening(report.headline(), report.error());
        report.warnings().forEach(warning -> blocks.add(warning(warning)));
        blocks.addAll(sections(tables, Detail.FULL));
        CommentBody body = close(blocks);
        return fits(body) ? Optional.of(body) : Optional.empty();
    }

    /** {@code whereabouts} is a sentence on where the rest can be read. */
    CommentBody summary(String whereabouts) {
        int detailed = Math.min(DETAILED_TABLES, tables.size());
        CommentBody summary = summary(whereabouts, detailed);
        while (detailed > 0 && !fits(summary)) {
            summary = summary(whereabouts, --detailed);
        }
        return summary;
    }

    private CommentBody summary(String whereabouts, int detailed) {
        List<Block> blocks = opening(
                OneLine.to(SENTENCE_LENGTH, report.headline()),
                report.error().map(error -> OneLine.to(ERROR_LENGTH, error)));
        report.warnings().stream()
                .limit(SUMMARY_WARNINGS)
                .forEach(warning -> blocks.add(warning(OneLine.to(SENTENCE_LENGTH, warning))));
        blocks.add(Paragraph.of(plain("This is a summary. " + OneLine.to(SENTENCE_LENGTH, whereabouts))));
        blocks.addAll(sections(tables.subList(0, detailed), Detail.BRIEF));
        List<TableReport> rest = tables.subList(detailed, tables.size());
        if (!rest.isEmpty()) {
            blocks.add(new Heading(List.of(plain(Words.count(rest.size(), detailed == 0 ? "table" : "more table")))));
            blocks.add(namesByStatus(rest));
        }
        return close(blocks);
    }

    private List<Block> opening(String headline, Optional<String> error) {
        List<Block> blocks = new ArrayList<>(List.of(new Banner(mood(), strong(headline))));
        error.ifPresent(text -> blocks.add(Paragraph.of(plain(text))));
        return blocks;
    }

    private static Block warning(String text) {
        return Paragraph.of(plain("Warning: " + text));
    }

    private Mood mood() {
        return switch (report.outcome()) {
            case OK ->
                !report.warnings().isEmpty() || tables.stream().anyMatch(AnswerComment::hasProblem)
                        ? Mood.WARNING
                        : Mood.SUCCESS;
            case CONFLICT, BUSY -> Mood.WARNING;
            case FAILED, INVALID -> Mood.ERROR;
        };
    }

    private List<Block> sections(List<TableReport> shown, Detail detail) {
        return shown.stream()
                .flatMap(table -> new TableSection(table, report.dryRun(), detail).blocks().stream())
                .toList();
    }

    private Bullets namesByStatus(List<TableReport> rest) {
        List<Paragraph> items = new ArrayList<>();
        for (TableOutcome status : TableOutcome.values()) {
            List<TableReport> group =
                    rest.stream().filter(table -> table.status() == status).toList();
            if (!group.isEmpty()) {
                long warned = group.stream()
                        .filter(table -> !table.warnings().isEmpty())
                        .count();
                String label = Words.count(group.size(), "table") + " " + status.describe(report.dryRun())
                        + (warned == 0 ? "" : ", " + warned + " with warnings");
                String names = group.stream().map(TableReport::name).collect(joining(", "));
                items.add(Paragraph.of(plain(label + ": " + OneLine.to(NAME_LIST_LENGTH, names))));
            }
        }
        return new Bullets(items);
    }

    private CommentBody close(List<Block> body) {
        List<Block> blocks = new ArrayList<>(body);
        if (body.stream()
                .anyMatch(block -> block instanceof Code code && code.language().equals("sql"))) {
            ReportText.queryNote(tables).ifPresent(note -> blocks.add(Paragraph.of(plain(note))));
        }
        int quiet = report.tables().size() - tables.size();
        if (quiet > 0) {
            String count = Words.count(quiet, tables.isEmpty() ? "table" : "other table");
            blocks.add(Paragraph.of(plain(count + (quiet == 1 ? " is" : " are") + " unchanged.")));
        }
        report.run().ifPresent(run -> blocks.add(Paragraph.of(plain(ReportText.runNote(run)))));
        String open = settings.statuses().openInWords();
        if (awaitsApproval) {
            blocks.add(Paragraph.of(plain("This ticket waits for approval. It runs when it next enters " + open
                    + ", if this plan still holds. Files that arrive meanwhile are included.")));
        } else if (!report.outcome().executed()) {
            blocks.add(Paragraph.of(plain("To try again, move this ticket back to " + open + ".")));
        }
        // The webhook knows our comments by these words.
        blocks.add(new Link(plain("Open the Gluesmith execution"), executionLink));
        return new CommentBody(List.copyOf(blocks));
    }

    private boolean fits(CommentBody document) {
        String sent = switch (settings.edition()) {
            case CLOUD -> Json.write(Adf.of(document));
            case DATA_CENTER -> WikiMarkup.of(document);
        };
        return sent.length() <= LIMIT;
    }
}
