package io.gluesmith.bench;

import io.gluesmith.cli.Main;
import io.gluesmith.cli.Terminal;
import io.gluesmith.core.model.partition.DateLayout;
import io.gluesmith.core.model.partition.Layout;
import io.gluesmith.core.read.dms.DmsFileNaming;
import io.gluesmith.sandbox.aws.LocalAws;
import io.gluesmith.sandbox.functions.ThreadEnvironment;
import io.gluesmith.sandbox.gateway.AwsResponse;
import io.gluesmith.sandbox.lake.LakeWriter;
import io.gluesmith.testkit.athena.Athena;
import io.gluesmith.testkit.trino.Trino;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Measures a mirror against its view, on Trino: 100,000 keys, and 2,000 change files of 100 updates each. */
final class MirrorBenchmark {

    private static final String LAKE = "mirrored";
    private static final int KEYS = 100_000;
    private static final int FILES = 2_000;
    private static final int RUNS = 5;
    private static final String ROW =
            "id, md5(id::VARCHAR || '%1$d') AS name, (id * %1$d %% 9973)::DECIMAL(12, 2) AS amount";

    private final LocalAws aws;
    private final Trino trino;
    private final LakeWriter lake;
    private final LocalDateTime start =
            LocalDate.now(ZoneOffset.UTC).minusDays(21).atStartOfDay();
    private final AtomicLong logBytesRead = new AtomicLong();
    private final AtomicLong statements = new AtomicLong();
    private long logBytes;

    MirrorBenchmark(LocalAws aws, Trino trino) {
        this.aws = aws;
        this.trino = trino;
        this.lake = aws.createLake(LAKE);
    }

    void run(PrintWriter out) {
        aws.createLake("marts");
        put(
                "LOAD00000001",
                "SELECT '' AS seq, " + ROW.formatted(0) + " FROM range(" + KEYS + ") AS t(id)",
                start.minusHours(1));
        IntStream.range(0, FILES).forEach(this::putChanges);
        Athena athena = new Athena(trino, aws.s3());
        var recording = aws.intercept((request, next) -> {
            AwsResponse response = athena.apply(request, next);
            statements.addAndGet(request.is("athena", "StartQueryExecution") ? 1 : 0);
            logBytesRead.addAndGet(
                    (request.is("s3", "GetObject") && request.bucket().equals(LAKE))
                            ? response.body().asByteArrayUnsafe().length
                            : 0);
            return response;
        });
        try (recording) {
            gluesmith("sync", "--primary-key", "id", "--sequence-column", "seq");
            out.println("| Refresh | Statements | Share of the log's bytes read |\n|---|--:|--:|");
            refresh("The first", out);
            IntStream.range(FILES, FILES + FILES / 100).forEach(this::putChanges);
            refresh("After 1% more files", out);
            refresh("With nothing new", out);
        }
        double view = seconds("current");
        double mirror = seconds("mirror");
        out.printf(
                Locale.ROOT,
                "%nA sum over all rows, the median of %d: %.2f s on the view, %.2f s on the mirror, %.0f times faster%n",
                RUNS,
                view,
                mirror,
                view / mirror);
    }

    private void refresh(String label, PrintWriter out) {
        statements.set(0);
        logBytesRead.set(0);
        gluesmith("mirror", "--location", "s3://marts/mirror/");
        out.printf(
                Locale.ROOT, "| %s | %d | %.1f%% |%n", label, statements.get(), 100.0 * logBytesRead.get() / logBytes);
    }

    private double seconds(String suffix) {
        return IntStream.range(0, RUNS)
                .mapToDouble(run -> {
                    long begun = System.nanoTime();
                    trino.query("SELECT count(*), sum(amount) FROM " + LAKE + ".s_t_" + suffix);
                    return (System.nanoTime() - begun) / 1e9;
                })
                .sorted()
                .toArray()[RUNS / 2];
    }

    private void putChanges(int file) {
        LocalDateTime time = start.plusMinutes(file * 14L);
        put(
                ((DateLayout) Layout.of("yyyy/MM/dd")).folderAt(time).path() + DmsFileNaming.DMS.changeNameAt(time)
                        + "000",
                "SELECT 'U' AS \"Op\", (%d + n)::VARCHAR AS seq, %s FROM (SELECT n, (n * 997 + %d) %% %d AS id FROM range(100) AS t(n))"
                        .formatted(file * 100L, ROW.formatted(file), file * 31L, KEYS),
                time);
    }

    private void put(String path, String select, LocalDateTime time) {
        byte[] content = aws.duckDb().parquet(select);
        logBytes += content.length;
        lake.put("s/t/" + path + ".parquet", content, time.toInstant(ZoneOffset.UTC));
    }

    private void gluesmith(String... command) {
        StringWriter said = new StringWriter();
        PrintWriter output = new PrintWriter(said, true);
        String[] args = Stream.concat(
                        Stream.of(command), Stream.of("--lake", "s3://" + LAKE, "--database", LAKE, "--schema", "s"))
                .toArray(String[]::new);
        if (ThreadEnvironment.with(
                        ThreadEnvironment.pointingAt(aws.endpoint(), LocalAws.REGION, "benchmark"),
                        () -> Main.run(new Terminal(output, output, false, false), args))
                != 0) {
            throw new IllegalStateException("The command failed: " + said);
        }
    }
}
