package io.gluesmith.sandbox.jira;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import io.gluesmith.sandbox.gateway.LoopbackServer;
import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** The stand-in's socket: it records each request and lets a test's hook come between it and the site. */
final class Server implements AutoCloseable {
    private final LoopbackServer http;
    private final List<JiraRequest> requests = new CopyOnWriteArrayList<>();
    private volatile Function<JiraRequest, HookDecision> hook = request -> HookDecision.SERVE;

    Server(int port, Function<JiraRequest, HttpReply> site) {
        http = new LoopbackServer(port, exchange -> exchange(exchange, site));
    }

    URI url() {
        return http.endpoint();
    }

    List<JiraRequest> requests() {
        return List.copyOf(requests);
    }

    void intercept(Function<JiraRequest, HookDecision> newHook) {
        hook = newHook;
    }

    private void exchange(HttpExchange exchange, Function<JiraRequest, HttpReply> site) throws IOException {
        // Closing an exchange that was not answered drops its connection.
        try (exchange) {
            JiraRequest request = read(exchange);
            requests.add(request);
            HookDecision handling = hook.apply(request);
            HttpReply reply = handling instanceof HookDecision.Refuse refuse ? refusal(refuse) : site.apply(request);
            if (!(handling instanceof HookDecision.LoseReply)) {
                write(exchange, reply);
            }
        }
    }

    private static HttpReply refusal(HookDecision.Refuse refuse) {
        HttpReply reply = HttpReply.error(refuse.status(), "The request was refused.");
        return refuse.retryAfter()
                .map(wait -> reply.with("Retry-After", Long.toString(wait.toSeconds())))
                .orElse(reply);
    }

    private static JiraRequest read(HttpExchange exchange) throws IOException {
        Map<String, String> headers = new HashMap<>();
        exchange.getRequestHeaders()
                .forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), String.join(",", values)));
        Map<String, String> query = new HashMap<>();
        URI uri = exchange.getRequestURI();
        if (uri.getRawQuery() != null) {
            for (String parameter : uri.getRawQuery().split("&")) {
                String[] pair = parameter.split("=", 2);
                query.put(pair[0], pair.length == 2 ? URLDecoder.decode(pair[1], UTF_8) : "");
            }
        }
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        return new JiraRequest(exchange.getRequestMethod(), uri.getPath(), query, headers, body);
    }

    private static void write(HttpExchange exchange, HttpReply reply) throws IOException {
        byte[] body = reply.body().getBytes(UTF_8);
        reply.headers().forEach(exchange.getResponseHeaders()::set);
        exchange.sendResponseHeaders(reply.status(), body.length == 0 ? -1 : body.length);
        if (body.length > 0) {
            exchange.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        http.close();
    }
}
