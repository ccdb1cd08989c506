package io.gluesmith.core.aws.athena;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.gluesmith.core.aws.client.AwsException;
import io.gluesmith.core.aws.client.Polling;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.lake.TableFailedException;
import io.gluesmith.core.model.report.RefusedException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.athena.AthenaClient;
import software.amazon.awssdk.services.athena.model.InvalidRequestException;
import software.amazon.awssdk.services.athena.model.QueryExecution;
import software.amazon.awssdk.services.athena.model.QueryExecutionState;
import software.amazon.awssdk.services.athena.model.QueryExecutionStatistics;
import software.amazon.awssdk.services.athena.model.QueryExecutionStatus;
import software.amazon.awssdk.services.athena.model.ResultConfiguration;

/** Statements in one workgroup, with a running total of what they scanned. Not for use by several threads. */
public final class Statements {

    private static final Set<QueryExecutionState> ENDS =
            Set.of(QueryExecutionState.SUCCEEDED, QueryExecutionState.FAILED, QueryExecutionState.CANCELLED);

    /** The errors of a statement that could not even be planned. */
    private static final Pattern MISTAKE = Pattern.compile(
            "(COLUMN_NOT_FOUND|FUNCTION_NOT_FOUND|TYPE_MISMATCH|TYPE_NOT_FOUND|INVALID_LITERAL|SYNTAX_ERROR|EXPRESSION_NOT_\\w+):");

    private final AthenaClient athena;
    private final Workgroup workgroup;
    private final S3Folder results;
    private final LongConsumer scanning;
    private long bytesScanned;

    /** Tells {@code scanning} the bytes scanned so far, each time that it asks Athena. */
    public Statements(AthenaClient athena, Workgroup workgroup, LongConsumer scanning) {
        this.athena = athena;
        this.workgroup = workgroup;
        this.results = workgroup.readableResults();
        this.scanning = scanning;
    }

    public S3Folder results() {
        return results;
    }

    public long bytesScanned() {
        return bytesScanned;
    }

    /** The rows of a SELECT, without the header. A null comes as empty text. */
    public List<List<String>> select(String sql) {
        String id = start(sql);
        await(id);
        return new AthenaQueries(athena, workgroup).rows(id);
    }

    /** Returns the query's id. The SDK's idempotency token keeps a retry from starting a second one. */
    public String start(String sql) {
        if (sql.getBytes(UTF_8).length > AthenaQueries.LONGEST_STATEMENT) {
            throw RefusedException.invalid(
                    "The statement is longer than the 262,144 bytes that Athena takes. Shorten --where or --by.");
        }
        try {
            return athena.startQueryExecution(request -> request.queryString(sql)
                            .workGroup(workgroup.name())
                            .resultConfiguration(output -> output.outputLocation(results.uri())))
                    .queryExecutionId();
        } catch (InvalidRequestException e) {
            throw mistake(e.awsErrorDetails().errorMessage());
        } catch (SdkException e) {
            throw AwsException.of(e);
        }
    }

    /**
     * Waits for a query to succeed.
     *
     * @throws RefusedException when the statement makes no sense
     * @throws TableFailedException when it fails for any other reason
     */
    public void await(String id) {
        QueryExecution ended = ended(id);
        bytesScanned += scanned(ended);
        QueryExecutionStatus status = ended.status();
        if (status.state() == QueryExecutionState.SUCCEEDED) {
            return;
        }
        String reason = requireNonNullElse(status.stateChangeReason(), "no reason was given");
        if (MISTAKE.matcher(reason).lookingAt()) {
            throw mistake(reason);
        }
        throw new TableFailedException(
                "Athena's query %s ended %s (%s). Mend what it names, if anything, and run it again."
                        .formatted(id, status.stateAsString(), reason));
    }

    /**
     * Stops a query if it still runs, and returns the folder in which it would have made a table. Empty for a query
     * so old that Athena has forgotten it.
     */
    public Optional<S3Folder> stop(String id) {
        try {
            if (!ENDS.contains(get(id).status().state())) {
                AwsException.translating(() -> athena.stopQueryExecution(request -> request.queryExecutionId(id)));
            }
            return Optional.ofNullable(ended(id).resultConfiguration())
                    .map(ResultConfiguration::outputLocation)
                    .flatMap(S3Folder::parse);
        } catch (AwsException e) {
            if (e.code().equals("InvalidRequestException")) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private QueryExecution ended(String id) {
        return Polling.until(Duration.ofMillis(100), Duration.ofSeconds(3), () -> {
            QueryExecution query = get(id);
            scanning.accept(bytesScanned + scanned(query));
            return Optional.of(query)
                    .filter(found -> ENDS.contains(found.status().state()));
        });
    }

    private QueryExecution get(String id) {
        return AwsException.translating(() -> athena.getQueryExecution(request -> request.queryExecutionId(id)))
                .queryExecution();
    }

    private static long scanned(QueryExecution query) {
        return Optional.ofNullable(query.statistics())
                .map(QueryExecutionStatistics::dataScannedInBytes)
                .orElse(0L);
    }

    private static RefusedException mistake(String reason) {
        return RefusedException.invalid(
                "Athena refused the statement (" + reason + "). Check --where and the workgroup.");
    }
}
