package io.gluesmith.core.aws.client;

import java.time.Duration;
import java.util.stream.Stream;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.client5.http.ssl.TlsSocketStrategy;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.utils.Lazy;

/** Gives copies a pool of their own. They hold a connection for minutes, and other calls would time out behind them. */
final class ConnectionPools implements SdkHttpClient {
    /** Loading the trusted certificates takes a tenth of a second, so it is done once for both pools, when it is needed. */
    private final Lazy<TlsSocketStrategy> tls = new Lazy<>(DefaultClientTlsStrategy::createSystemDefault);

    private final Lazy<SdkHttpClient> brief = new Lazy<>(() -> pool(Duration.ofSeconds(30)));
    private final Lazy<SdkHttpClient> copies = new Lazy<>(() -> pool(Duration.ofMinutes(2)));

    private SdkHttpClient pool(Duration longestSilence) {
        return Apache5HttpClient.builder()
                .tlsSocketStrategy((socket, host, port, attachment, context) ->
                        tls.getValue().upgrade(socket, host, port, attachment, context))
                .maxConnections(128)
                .connectionAcquisitionTimeout(Duration.ofMinutes(15))
                .connectionTimeout(Duration.ofSeconds(5))
                .socketTimeout(longestSilence)
                .build();
    }

    void open() {
        brief.getValue();
    }

    @Override
    public ExecutableHttpRequest prepareRequest(HttpExecuteRequest request) {
        SdkHttpRequest http = request.httpRequest();
        boolean copy = http.firstMatchingHeader("x-amz-copy-source").isPresent()
                || http.firstMatchingRawQueryParameter("uploadId").isPresent();
        return (copy ? copies : brief).getValue().prepareRequest(request);
    }

    @Override
    public void close() {
        Stream.of(brief, copies).filter(Lazy::hasValue).forEach(Lazy::close);
    }
}
