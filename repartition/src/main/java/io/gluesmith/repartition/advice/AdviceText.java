package io.gluesmith.repartition.advice;

import static java.util.Comparator.comparing;

import io.gluesmith.core.model.report.ReportText.Line;
import io.gluesmith.core.model.report.ReportText.Tone;
import io.gluesmith.core.model.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;

/** Advice as lines for the terminal. Each line starts by saying how it is known. */
public final class AdviceText {
    private static final Line BLANK = new Line(Tone.PLAIN, "");

    private static final int DETAILED = 20;

    private AdviceText() {}

    /** A summary, and then the largest tables that there is something to say of. */
    public static List<Line> lines(Advice advice) {
        List<TableAdvice> notable = advice.tables().stream()
                .filter(table -> !table.tooSmall() || !table.notes().isEmpty())
                .sorted(comparing((TableAdvice table) -> table.findings().isEmpty())
                        .thenComparingLong(table -> -table.measured().bytes()))
                .toList();
        List<Line> lines = summary(advice);
        notable.stream().limit(DETAILED).forEach(table -> {
            lines.addAll(List.of(BLANK, new Line(Tone.HEADING, table.name() + "  " + table.location())));
            table.notes().forEach(note -> lines.add(new Line(Tone.WARNING, "  ! " + note.message())));
            lines.addAll(measured(table));
            lines.addAll(table.tooSmall() ? List.of() : advised(table));
        });
        if (notable.size() > DETAILED) {
            lines.addAll(List.of(
                    BLANK,
                    new Line(
                            Tone.PLAIN,
                            "For the other " + Words.count(notable.size() - (long) DETAILED, "table")
                                    + ", give --table or --json.")));
        }
        if (!advice.skipped().isEmpty()) {
            lines.add(BLANK);
        }
        advice.skipped()
                .forEach(table -> lines.add(new Line(Tone.WARNING, "Skipped " + table.name() + ". " + table.reason())));
        return lines;
    }

    private static List<Line> summary(Advice advice) {
        Map<String, Predicate<TableAdvice>> groups = new LinkedHashMap<>();
        groups.put(
                "made of many small files",
                table -> table.notes().stream().anyMatch(note -> note.topic() == TableCaveat.Topic.SMALL_FILES));
        groups.put("silent for weeks", AdviceText::isSilent);
        groups.put(
                "large enough for partitions to matter",
                table -> table.measured().bytes() >= TableMeasures.SMALL_FILE);
        groups.put("under 128 MB, too small to need any change of layout", TableAdvice::tooSmall);
        long bytes = advice.tables().stream()
                .mapToLong(table -> table.measured().bytes())
                .sum();
        List<Line> lines = new ArrayList<>(List.of(new Line(
                Tone.HEADING,
                "Measured " + Words.count(advice.tables().size(), "table") + ", " + Words.bytes(bytes) + " in all.")));
        groups.forEach((label, member) -> {
            List<String> names = advice.tables().stream()
                    .filter(member)
                    .map(TableAdvice::name)
                    .toList();
            if (!names.isEmpty()) {
                lines.add(new Line(Tone.PLAIN, "  " + names.size() + " " + label + ": " + Words.choices(names)));
            }
        });
        if (!advice.tables().stream().allMatch(TableAdvice::tooSmall)) {
            lines.add(assumptions(advice.assumed().updateDays()));
        }
        return lines;
    }

    private static boolean isSilent(TableAdvice table) {
        return table.notes().stream().anyMatch(note -> note.topic() == TableCaveat.Topic.SILENT);
    }

    public static List<Line> lines(PartitionSizing sizing, int updateDays) {
        List<Line> lines = new ArrayList<>(List.of(
                new Line(Tone.HEADING, "Partition by " + sizing.recommended().label() + ".")));
        lines.addAll(options(sizing.options(), sizing.recommended()));
        lines.add(assumptions(updateDays));
        return lines;
    }

    public static List<Line> lines(List<LayoutProblem> findings) {
        return findings.isEmpty()
                ? List.of(new Line(Tone.PLAIN, "Nothing is wrong with the pattern, as far as its names tell."))
                : findings.stream().map(AdviceText::line).toList();
    }

    private static Line assumptions(int updateDays) {
        return new Line(
                Tone.PLAIN,
                "Assumed: updates reach back %s (--update-days), and a bucket holds %s."
                        .formatted(Words.count(updateDays, "day"), Words.bytes(PartitionSizing.BUCKET_BYTES)));
    }

    private static List<Line> measured(TableAdvice advice) {
        TableMeasures table = advice.measured();
        List<Line> lines = new ArrayList<>();
        lines.add(row(
                "measured",
                "size",
                "%s, of which the full load is %s"
                        .formatted(Words.bytes(table.bytes()), Words.bytes(table.loadBytes()))));
        lines.add(row(
                "measured",
                "files",
                String.format(
                        Locale.ROOT,
                        "%,d in %s, %.1f in each; %.0f%% under 128 MB",
                        table.files(),
                        Words.count(table.partitions(), "partition"),
                        table.filesPerPartition(),
                        table.smallFileShare() * 100)));
        table.growth().filter(growth -> !isSilent(advice)).ifPresent(growth -> {
            lines.add(row(
                    "measured",
                    "growth",
                    "%s a day, %s at peak"
                            .formatted(Words.bytes(growth.dailyBytes()), Words.bytes(growth.peakDailyBytes()))));
            lines.add(row("", "", growth.from() + " " + growth.sparkline() + " " + growth.to()));
            lines.add(row("measured", "empty days", table.emptyDays() + " of " + table.days()));
        });
        return lines;
    }

    private static List<Line> advised(TableAdvice table) {
        List<Line> lines = new ArrayList<>();
        lines.add(row("assumed", "kind", table.kind().label() + ", because " + table.reason()));
        table.candidates().forEach(key -> lines.add(row("assumed", "key", key.column() + " (" + key.reason() + ")")));
        lines.add(row("advised", "granularity", table.recommended().label()));
        lines.addAll(options(table.options(), table.recommended()));
        table.findings().forEach(finding -> lines.add(line(finding)));
        lines.add(
                table.command()
                        .map(command -> new Line(Tone.ADDED, "  " + command))
                        .orElse(
                                new Line(
                                        Tone.WARNING,
                                        "  No column seems to hold a time that stays the same for a row. Keep DMS's folders, or use a business id.")));
        return lines;
    }

    private static List<Line> options(List<PartitionSizing.Choice> options, PartitionSpan recommended) {
        return options.stream()
                .map(option -> new Line(
                        Tone.PLAIN,
                        String.format(
                                Locale.ROOT,
                                "  %s %-6s %s a partition, %,d being written",
                                option.granularity() == recommended ? ">" : " ",
                                option.granularity().label(),
                                Words.count(option.buckets(), "bucket"),
                                option.bucketsWritten())))
                .toList();
    }

    private static Line line(LayoutProblem finding) {
        return new Line(Tone.WARNING, "  ! " + finding.basis().label() + ": " + finding.message());
    }

    private static Line row(String basis, String name, String value) {
        return new Line(Tone.PLAIN, "  %-10s%-13s%s".formatted(basis, name, value));
    }
}
