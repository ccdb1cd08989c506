package io.gluesmith.registrar.hive;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.hive.service.rpc.thrift.TCloseOperationResp;
import org.apache.hive.service.rpc.thrift.TCloseSessionResp;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TExecuteStatementResp;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp;
import org.apache.hive.service.rpc.thrift.THandleIdentifier;
import org.apache.hive.service.rpc.thrift.TOpenSessionResp;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TOperationState;
import org.apache.hive.service.rpc.thrift.TOperationType;
import org.apache.hive.service.rpc.thrift.TProtocolVersion;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.apache.hive.service.rpc.thrift.TStatus;
import org.apache.hive.service.rpc.thrift.TStatusCode;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;

/** Speaks HiveServer2's protocol to one connection, for the answers that a real one cannot be made to give on demand. */
final class ScriptedHive implements AutoCloseable {
    static final TStatus SUCCESS = new TStatus(TStatusCode.SUCCESS_STATUS);

    private static final THandleIdentifier ID = new THandleIdentifier(ByteBuffer.allocate(16), ByteBuffer.allocate(16));

    final List<String> statements = new CopyOnWriteArrayList<>();
    final HiveServer server;

    private final ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    private final Function<String, TStatus> answers;
    private final TOperationState end;

    /** Each statement that is answered with success is then found in the given state. */
    ScriptedHive(Function<String, TStatus> answers, TOperationState end) throws IOException {
        this.answers = answers;
        this.end = end;
        this.server = new HiveServer(
                new HiveSettings(
                        listener.getLocalPort(),
                        HiveSettings.Auth.NOSASL,
                        Optional.empty(),
                        false,
                        Optional.empty(),
                        Duration.ofSeconds(30)),
                listener.getInetAddress().getHostAddress(),
                secret -> "");
        new Thread(this::serve).start();
    }

    static TStatus error(int code, String message) {
        TStatus status = new TStatus(TStatusCode.ERROR_STATUS);
        status.setErrorCode(code);
        status.setErrorMessage(message);
        return status;
    }

    private void serve() {
        var processor = new TCLIService.Processor<>((TCLIService.Iface) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {TCLIService.Iface.class},
                (proxy, method, arguments) -> answer(method.getName(), arguments[0])));
        try (Socket socket = listener.accept()) {
            TBinaryProtocol protocol = new TBinaryProtocol(new TSocket(socket));
            while (true) {
                processor.process(protocol, protocol);
            }
        } catch (IOException | TException hungUp) {
            // The client has closed the connection.
        }
    }

    private Object answer(String call, Object request) {
        return switch (call) {
            case "OpenSession" -> {
                TOpenSessionResp opened = new TOpenSessionResp(SUCCESS, TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V8);
                opened.setSessionHandle(new TSessionHandle(ID));
                yield opened;
            }
            case "ExecuteStatement" -> {
                String statement = ((TExecuteStatementReq) request).getStatement();
                statements.add(statement);
                TExecuteStatementResp started = new TExecuteStatementResp(answers.apply(statement));
                started.setOperationHandle(new TOperationHandle(ID, TOperationType.EXECUTE_STATEMENT, false));
                yield started;
            }
            case "GetOperationStatus" -> {
                TGetOperationStatusResp status = new TGetOperationStatusResp(SUCCESS);
                status.setOperationState(end);
                yield status;
            }
            case "CloseOperation" -> new TCloseOperationResp(SUCCESS);
            case "CloseSession" -> new TCloseSessionResp(SUCCESS);
            default -> throw new UnsupportedOperationException(call);
        };
    }

    @Override
    public void close() throws IOException {
        server.close();
        listener.close();
    }
}
