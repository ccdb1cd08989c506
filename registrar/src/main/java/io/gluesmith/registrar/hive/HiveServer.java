package io.gluesmith.registrar.hive;

import io.gluesmith.core.aws.client.AwsException;
import io.gluesmith.core.model.text.Words;
import io.gluesmith.registrar.catalog.AddPartitionResult;
import io.gluesmith.registrar.catalog.CatalogException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.List;
import java.util.function.UnaryOperator;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/**
 * The HiveServer2 at one host. It connects when the first statement comes, and runs one at a time. After a failure of the
 * connection it fails at once until it is closed, so that a cluster which is down costs one timeout.
 */
public final class HiveServer implements AutoCloseable {
    private final HiveSettings settings;
    private final String host;
    private final UnaryOperator<String> secrets;
    private @Nullable Socket socket;
    private @Nullable HiveSession session;
    private AddPartitionResult.@Nullable Problem outage;

    /** The secrets are given by name, or else an {@link AwsException} is thrown. */
    public HiveServer(HiveSettings settings, String host, UnaryOperator<String> secrets) {
        this.settings = settings;
        this.host = host;
        this.secrets = secrets;
    }

    public String address() {
        return host + ":" + settings.port();
    }

    /**
     * Runs a statement, and returns the columns of its rows that are text.
     *
     * @throws CatalogException when Hive cannot be reached, or does not finish the statement
     * @throws StatementException when it answers with an error
     */
    public synchronized List<List<String>> execute(String statement) {
        if (outage != null) {
            throw new CatalogException(outage);
        }
        try {
            if (session == null) {
                HiveLogin login = settings.secret()
                        .map(name -> HiveLogin.parse(name, secrets.apply(name)))
                        .orElse(HiveLogin.ANONYMOUS);
                session = new HiveSession(connect(), settings, login);
            }
            return session.execute(statement);
        } catch (CatalogException e) {
            outage = e.problem();
            throw e;
        } catch (TException | IOException | AwsException e) {
            session = null;
            outage = new AddPartitionResult.Problem(describe(e), true);
            throw new CatalogException(outage);
        }
    }

    private Socket connect() throws IOException {
        int millis = (int) settings.timeout().toMillis();
        Socket plain = new Socket();
        socket = plain;
        plain.connect(new InetSocketAddress(host, settings.port()), millis);
        plain.setSoTimeout(millis);
        if (!settings.tls()) {
            return plain;
        }
        SSLSocketFactory factory = settings.ca()
                .map(ca -> ca.context().getSocketFactory())
                .orElseGet(() -> (SSLSocketFactory) SSLSocketFactory.getDefault());
        SSLSocket secure = (SSLSocket) factory.createSocket(plain, host, settings.port(), true);
        SSLParameters parameters = secure.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        secure.setSSLParameters(parameters);
        secure.startHandshake();
        return secure;
    }

    private String describe(Exception error) {
        String said =
                Words.cut(String.valueOf(error.getMessage()).lines().findFirst().orElse(""), 300);
        if (error instanceof AwsException) {
            return "Cannot read the secret " + settings.secret().orElseThrow() + ". " + said;
        }
        String start = "Hive at " + address();
        if (error instanceof SocketTimeoutException || error.getCause() instanceof SocketTimeoutException) {
            return "%s did not answer within %d s. Check the cluster, the security groups, and that auth and tls are as its own settings."
                    .formatted(start, settings.timeout().toSeconds());
        }
        if (error instanceof SSLException) {
            return start + " failed the TLS handshake (" + said
                    + "). Check tls, and give a private authority's certificate as ca.";
        }
        if (said.contains("validating the login")) {
            return start + " refused the login. Check auth, and the username and password in the secret.";
        }
        return start
                + (error instanceof IOException
                        ? " cannot be reached (" + error.getClass().getSimpleName()
                                + "). Check that the cluster is up, its record's Hostname, and vpc."
                        : " broke off (" + said
                                + "). Check that the cluster is up, and that auth and tls are as its own settings.");
    }

    /** The next statement connects afresh. */
    @Override
    public synchronized void close() {
        Socket open = socket;
        try (open) {
            if (session != null) {
                session.close();
            }
        } catch (TException | IOException alreadyLost) {
            // Hive ends a session with its connection.
        }
        socket = null;
        session = null;
        outage = null;
    }
}
