package io.gluesmith.cli;

import io.gluesmith.core.aws.client.AwsClients;
import io.gluesmith.core.config.Target;
import io.gluesmith.core.config.ValueParsers;
import io.gluesmith.core.model.pattern.PartitionPattern;
import io.gluesmith.core.model.report.Outcome;
import io.gluesmith.core.model.report.RefusedException;
import io.gluesmith.core.model.report.ReportText;
import io.gluesmith.repartition.advice.Advice;
import io.gluesmith.repartition.advice.AdviceText;
import io.gluesmith.repartition.advice.Advisor;
import io.gluesmith.repartition.advice.LayoutLinter;
import io.gluesmith.repartition.advice.LayoutProblem;
import io.gluesmith.repartition.advice.PartitionSizing;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Says how to partition a lake's tables, or without a lake works it out from figures. */
@Command(
        name = "advise",
        description = "Measure a schema's tables and recommend partitions. Changes nothing.",
        footer = {
            "Examples:",
            "  gluesmith advise --lake s3://example-cdc/postgres/ --database lake --schema sales",
            "  gluesmith advise --daily-gb 3 --peak-daily-gb 8 --update-days 30"
        })
final class AdviseCommand implements Callable<Integer> {
    private static final int MOST_UPDATE_DAYS = 36_500;

    private final Terminal terminal;
    private final Aws aws;

    @Mixin
    final TargetOptions targetOptions = new TargetOptions();

    @Mixin
    final SchemaOptions schemaOptions = new SchemaOptions();

    @Option(names = "--by", paramLabel = "PATTERN", description = "Judge this layout, written as for repartition.")
    Optional<String> by = Optional.empty();

    @Option(names = "--update-days", paramLabel = "N", description = "How far back updates reach. Default: 30.")
    int updateDays = 30;

    @Option(names = "--daily-gb", paramLabel = "GB", description = "With no lake: how much the table grows in a day.")
    Optional<String> dailyGb = Optional.empty();

    @Option(
            names = "--peak-daily-gb",
            paramLabel = "GB",
            description = "With no lake: its busiest day. Default: --daily-gb.")
    Optional<String> peakDailyGb = Optional.empty();

    @Option(names = "--json", description = "Print the advice as JSON.")
    boolean json;

    AdviseCommand(Terminal terminal, Aws aws) {
        this.terminal = terminal;
        this.aws = aws;
    }

    @Override
    public Integer call() {
        return new ReportPrinter(terminal, json)
                .reportingFailure(targetOptions.subject(schemaOptions.names), this::advise);
    }

    private int advise() {
        if (updateDays < 0 || updateDays > MOST_UPDATE_DAYS) {
            throw RefusedException.invalid("--update-days must be from 0 to " + MOST_UPDATE_DAYS + ".");
        }
        Optional<PartitionPattern> pattern = by.map(text -> TypedPattern.read(text, terminal));
        boolean lake = targetOptions.given()
                || schemaOptions.all
                || !schemaOptions.names.isEmpty()
                || !schemaOptions.tables.isEmpty();
        if (lake && dailyGb.isEmpty() && peakDailyGb.isEmpty()) {
            return measure(pattern);
        }
        if (!lake && dailyGb.isPresent() && pattern.isEmpty()) {
            return calculate(dailyGb.get());
        }
        if (!lake && pattern.isPresent() && dailyGb.isEmpty() && peakDailyGb.isEmpty()) {
            List<LayoutProblem> findings = LayoutLinter.judge(pattern.get());
            return print(Map.of("findings", findings), AdviceText.lines(findings), !findings.isEmpty());
        }
        throw RefusedException.invalid(
                "Give a target and --schema to measure a lake, --by with or without them to judge a layout,"
                        + " or --daily-gb without either to calculate.");
    }

    private int measure(Optional<PartitionPattern> pattern) {
        Target target = targetOptions.resolve(aws);
        AwsClients clients = aws.clients(target);
        Advice advice = new Advisor(clients.s3(), target, updateDays, pattern, LocalDate.now(ZoneOffset.UTC))
                .advise(schemaOptions.resolve(target, clients), table -> terminal.progress("Measuring " + table));
        return print(advice, AdviceText.lines(advice), advice.hasFindings());
    }

    private int calculate(String dailyText) {
        long daily = ValueParsers.typed("--daily-gb", dailyText, AdviseCommand::bytes);
        long peak = peakDailyGb
                .map(text -> ValueParsers.typed("--peak-daily-gb", text, AdviseCommand::bytes))
                .orElse(daily);
        if (peak < daily) {
            throw RefusedException.invalid(
                    "--peak-daily-gb cannot be less than --daily-gb. Give the busiest day's growth.");
        }
        PartitionSizing sizing = PartitionSizing.of(daily, peak, updateDays);
        return print(sizing, AdviceText.lines(sizing, updateDays), false);
    }

    private int print(Object value, List<ReportText.Line> lines, boolean findings) {
        if (json) {
            terminal.printJson(value);
        } else {
            terminal.print(lines);
        }
        return (findings ? Outcome.CONFLICT : Outcome.OK).exitCode();
    }

    private static long bytes(String gigabytes) {
        if (!gigabytes.matches("\\d{1,7}(\\.\\d*)?|\\.\\d+")) {
            throw new IllegalArgumentException("give gigabytes as a number under ten million, such as 3 or 0.25");
        }
        return new BigDecimal(gigabytes)
                .movePointRight(9)
                .setScale(0, RoundingMode.CEILING)
                .longValueExact();
    }
}
