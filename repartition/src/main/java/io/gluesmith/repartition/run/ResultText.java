package io.gluesmith.repartition.run;

import io.gluesmith.core.model.report.ReportText.Line;
import io.gluesmith.core.model.report.ReportText.Tone;
import io.gluesmith.core.model.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A result as lines for the terminal. */
public final class ResultText {
    private ResultText() {}

    public static List<Line> lines(RepartitionRequest request, RepartitionResult result) {
        boolean dryRun = !result.sql().isEmpty();
        List<Line> lines = new ArrayList<>();
        result.sql()
                .forEach(statement -> Stream.concat((statement + ";").lines(), Stream.of(""))
                        .forEach(line -> lines.add(new Line(Tone.PLAIN, line))));
        if (result.rows() == 0) {
            lines.add(new Line(
                    Tone.WARNING, "No rows of " + request.source() + " were selected, so there is nothing to write."));
        } else {
            lines.add(new Line(
                    Tone.HEADING,
                    "%s %s to %s of %s"
                            .formatted(
                                    dryRun ? "Would write" : "Wrote",
                                    Words.count(result.rows(), "row"),
                                    Words.count(result.partitions(), "partition"),
                                    request.as())));
            lines.add(fact("location", request.to().uri()));
            lines.add(fact("keys", Words.choices(result.keys())));
            lines.add(fact(
                    "partitions",
                    "%s new, %s replaced, %s untouched"
                            .formatted(
                                    result.partitions() - result.replaced(), result.replaced(), result.untouched())));
            lines.add(fact("cut-off", "source files written up to " + result.cutOff()));
        }
        lines.add(fact("scanned", Words.bytes(result.bytesScanned())));
        result.warnings().forEach(warning -> lines.add(new Line(Tone.WARNING, "  ! warning: " + warning)));
        return lines;
    }

    private static Line fact(String name, String value) {
        return new Line(Tone.PLAIN, "  %-12s%s".formatted(name, value));
    }
}
