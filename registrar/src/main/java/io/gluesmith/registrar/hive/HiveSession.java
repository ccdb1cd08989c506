package io.gluesmith.registrar.hive;

import static java.util.Objects.requireNonNullElse;

import io.gluesmith.registrar.catalog.AddPartitionResult;
import io.gluesmith.registrar.catalog.CatalogException;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.sasl.SaslException;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.hive.service.rpc.thrift.TCloseOperationReq;
import org.apache.hive.service.rpc.thrift.TCloseSessionReq;
import org.apache.hive.service.rpc.thrift.TColumn;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TExecuteStatementResp;
import org.apache.hive.service.rpc.thrift.TFetchOrientation;
import org.apache.hive.service.rpc.thrift.TFetchResultsReq;
import org.apache.hive.service.rpc.thrift.TFetchResultsResp;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusReq;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp;
import org.apache.hive.service.rpc.thrift.TOpenSessionReq;
import org.apache.hive.service.rpc.thrift.TOpenSessionResp;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TOperationState;
import org.apache.hive.service.rpc.thrift.TProtocolVersion;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.apache.hive.service.rpc.thrift.TStatus;
import org.apache.hive.service.rpc.thrift.TStatusCode;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSaslClientTransport;
import org.apache.thrift.transport.TSocket;
import org.apache.thrift.transport.TTransport;

/** One connection to a HiveServer2, and the session on it. Thrift's types go no further, but for its exception. */
final class HiveSession {
    private static final int ROWS_PER_PAGE = 1000;

    private final Socket socket;
    private final TCLIService.Client client;
    private final TSessionHandle session;
    private final Duration timeout;

    /** The socket is connected, and is the caller's to close if this fails. */
    HiveSession(Socket socket, HiveSettings settings, HiveLogin login) throws TException, SaslException {
        TTransport transport = new TSocket(socket);
        if (settings.auth() != HiveSettings.Auth.NOSASL) {
            transport = new TSaslClientTransport(
                    "PLAIN", null, null, null, Map.of(), callbacks -> answer(callbacks, login), transport);
            transport.open();
        }
        this.socket = socket;
        this.timeout = settings.timeout();
        this.client = new TCLIService.Client(new TBinaryProtocol(transport));
        TOpenSessionReq request = new TOpenSessionReq(TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V8);
        request.setUsername(login.username());
        request.setConfiguration(Map.of("set:hiveconf:hive.variable.substitute", "false"));
        TOpenSessionResp opened = client.OpenSession(request);
        if (opened.getStatus().getStatusCode() == TStatusCode.ERROR_STATUS) {
            throw new TException(opened.getStatus().getErrorMessage());
        }
        this.session = opened.getSessionHandle();
    }

    private static void answer(Callback[] callbacks, HiveLogin login) {
        for (Callback callback : callbacks) {
            if (callback instanceof NameCallback name) {
                name.setName(login.username());
            } else if (callback instanceof PasswordCallback password) {
                password.setPassword(login.password().toCharArray());
            }
        }
    }

    /**
     * Runs a statement, and returns the columns of its rows that are text.
     *
     * @throws StatementException when Hive answers with an error
     * @throws CatalogException when Hive has not finished it
     */
    List<List<String>> execute(String statement) throws TException {
        TExecuteStatementReq request = new TExecuteStatementReq(session, statement);
        request.setQueryTimeout(timeout.toSeconds());
        TExecuteStatementResp started = client.ExecuteStatement(request);
        require(started.getStatus());
        TOperationHandle operation = started.getOperationHandle();
        requireFinished(operation);
        List<List<String>> rows = new ArrayList<>();
        // Hive's hasMoreRows is always false, so only an empty page shows the end.
        for (boolean more = operation.isHasResultSet(); more; ) {
            more = rows.addAll(page(operation));
        }
        client.CloseOperation(new TCloseOperationReq(operation));
        return rows;
    }

    /** A statement that is cancelled or times out returns as if it had succeeded. */
    private void requireFinished(TOperationHandle operation) throws TException {
        TGetOperationStatusResp status = client.GetOperationStatus(new TGetOperationStatusReq(operation));
        if (status.getOperationState() != TOperationState.FINISHED_STATE) {
            throw new CatalogException(new AddPartitionResult.Problem(
                    "Hive did not finish the statement, which it left in %s. Check the cluster's load, and timeout."
                            .formatted(requireNonNullElse(status.getOperationState(), TOperationState.UKNOWN_STATE)),
                    true));
        }
    }

    private List<List<String>> page(TOperationHandle operation) throws TException {
        TFetchResultsResp page =
                client.FetchResults(new TFetchResultsReq(operation, TFetchOrientation.FETCH_NEXT, ROWS_PER_PAGE));
        require(page.getStatus());
        List<List<String>> columns = page.getResults().getColumns().stream()
                .filter(TColumn::isSetStringVal)
                .map(column -> column.getStringVal().getValues())
                .toList();
        return IntStream.range(0, columns.isEmpty() ? 0 : columns.get(0).size())
                .mapToObj(row -> columns.stream().map(values -> values.get(row)).toList())
                .toList();
    }

    private static void require(TStatus status) {
        if (status.getStatusCode() == TStatusCode.ERROR_STATUS
                || status.getStatusCode() == TStatusCode.INVALID_HANDLE_STATUS) {
            throw new StatementException(status.getErrorCode(), String.valueOf(status.getErrorMessage()));
        }
    }

    void close() throws TException, IOException {
        try (socket) {
            client.CloseSession(new TCloseSessionReq(session));
        }
    }
}
