package io.gluesmith.core.aws.athena;

import static java.util.Objects.requireNonNullElse;

import io.gluesmith.core.aws.client.AwsException;
import io.gluesmith.core.aws.client.Polling;
import io.gluesmith.core.model.lake.TableFailedException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.athena.AthenaClient;
import software.amazon.awssdk.services.athena.model.EncryptionOption;
import software.amazon.awssdk.services.athena.model.InvalidRequestException;
import software.amazon.awssdk.services.athena.model.QueryExecutionStatus;
import software.amazon.awssdk.services.athena.model.TooManyRequestsException;

/** Starts queries in one workgroup and asks after them, without waiting. It may be called from many threads. */
public final class AthenaQueries {

    public static final int LONGEST_STATEMENT = 262_144;

    private final AthenaClient athena;
    private final Workgroup workgroup;
    private final Optional<String> database;
    private final Optional<String> kmsKey;

    public enum State {
        RUNNING,
        SUCCEEDED,
        FAILED,
        /** It is so old that Athena no longer knows how it ended. */
        FORGOTTEN
    }

    /** The reason is Athena's, for a query that has failed. */
    public record QueryStatus(State state, String reason) {}

    public AthenaQueries(AthenaClient athena, Workgroup workgroup) {
        this(athena, workgroup, Optional.empty(), Optional.empty());
    }

    /** Without a database, Athena looks into the one named default. With a key, it encrypts all that it writes. */
    public AthenaQueries(AthenaClient athena, Workgroup workgroup, Optional<String> database, Optional<String> kmsKey) {
        this.database = database;
        this.kmsKey = kmsKey;
        this.athena = athena;
        this.workgroup = workgroup;
    }

    /**
     * Starts a query once, however often it is called with the same token.
     *
     * @return its id; empty while the account is running as many queries as it may
     */
    public Optional<String> start(String sql, String token) {
        try {
            return Optional.of(athena.startQueryExecution(request -> {
                        request.queryString(sql).workGroup(workgroup.name()).clientRequestToken(token);
                        database.ifPresent(name -> request.queryExecutionContext(context -> context.database(name)));
                        workgroup
                                .results()
                                .ifPresent(folder -> request.resultConfiguration(results -> {
                                    results.outputLocation(folder.uri());
                                    kmsKey.ifPresent(key -> results.encryptionConfiguration(encryption -> encryption
                                            .encryptionOption(EncryptionOption.SSE_KMS)
                                            .kmsKey(key)));
                                }));
                    })
                    .queryExecutionId());
        } catch (TooManyRequestsException e) {
            return Optional.empty();
        } catch (SdkException e) {
            throw AwsException.of(e);
        }
    }

    public QueryStatus status(String id) {
        try {
            QueryExecutionStatus status = athena.getQueryExecution(request -> request.queryExecutionId(id))
                    .queryExecution()
                    .status();
            return switch (status.state()) {
                case SUCCEEDED -> new QueryStatus(State.SUCCEEDED, "");
                case FAILED, CANCELLED ->
                    new QueryStatus(
                            State.FAILED,
                            "Athena's query %s ended %s: %s"
                                    .formatted(
                                            id,
                                            status.stateAsString(),
                                            requireNonNullElse(status.stateChangeReason(), "no reason was given")));
                default -> new QueryStatus(State.RUNNING, "");
            };
        } catch (InvalidRequestException e) {
            // Athena turns calls down in this way for other reasons too, and the query may then still be running.
            if (!String.valueOf(e.getMessage()).contains("not found")) {
                throw AwsException.of(e);
            }
            return new QueryStatus(State.FORGOTTEN, "Athena no longer knows the query " + id + ".");
        } catch (SdkException e) {
            throw AwsException.of(e);
        }
    }

    /** The rows of a SELECT that has succeeded, without the header. A null comes as empty text. */
    public List<List<String>> rows(String id) {
        return AwsException.pages(athena.getQueryResultsPaginator(request -> request.queryExecutionId(id)))
                .flatMap(page -> page.resultSet().rows().stream())
                .skip(1)
                .map(row -> row.data().stream()
                        .map(value -> requireNonNullElse(value.varCharValue(), ""))
                        .toList())
                .toList();
    }

    /**
     * Runs a SELECT, and waits for its rows.
     *
     * @throws TableFailedException with Athena's reason
     */
    public List<List<String>> select(String sql) {
        String token = UUID.randomUUID().toString();
        String id = Polling.until(Duration.ofSeconds(1), Duration.ofSeconds(20), () -> start(sql, token));
        QueryStatus end = Polling.until(
                Duration.ofMillis(100),
                Duration.ofSeconds(3),
                () -> Optional.of(status(id)).filter(status -> status.state() != State.RUNNING));
        if (end.state() != State.SUCCEEDED) {
            throw new TableFailedException(end.reason());
        }
        return rows(id);
    }
}
