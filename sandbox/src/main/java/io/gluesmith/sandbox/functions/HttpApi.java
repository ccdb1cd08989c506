package io.gluesmith.sandbox.functions;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import io.gluesmith.core.model.text.Json;
import io.gluesmith.sandbox.gateway.LoopbackServer;
import io.gluesmith.sandbox.tools.Moto;
import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.Base64;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;

/** An API Gateway HTTP API with the one route {@code POST /jira}, in payload format 2.0. */
public final class HttpApi implements AutoCloseable {
    private static final String PATH = "/jira";
    private static final String ROUTE = "POST " + PATH;
    private static final int LAMBDA_PAYLOAD_LIMIT = 6 * 1024 * 1024;
    private static final Pattern TEXT_TYPE = Pattern.compile("(?i)(text/|application/(json|xml|javascript)).*");

    private final Functions functions;
    private final String function;
    private final LoopbackServer server;

    public HttpApi(Functions functions, String function) {
        this.functions = functions;
        this.function = function;
        this.server = new LoopbackServer(this::serve);
    }

    /** The route's full address, to give to Jira. */
    public URI url() {
        return server.endpoint().resolve(PATH);
    }

    @Override
    public void close() {
        server.close();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            byte[] body = exchange.getRequestBody().readAllBytes();
            if (!ROUTE.equals(
                    exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath())) {
                refuse(exchange, 404, "Not Found");
                return;
            }
            String event = Json.write(event(exchange, body));
            if (event.getBytes(UTF_8).length > LAMBDA_PAYLOAD_LIMIT) {
                refuse(exchange, 413, "Request Entity Too Large");
                return;
            }
            answer(exchange, functions.named(function).invoke(event));
        }
    }

    private static ObjectNode event(HttpExchange exchange, byte[] body) {
        String query = exchange.getRequestURI().getRawQuery();
        ObjectNode event = Json.MAPPER
                .createObjectNode()
                .put("version", "2.0")
                .put("routeKey", ROUTE)
                .put("rawPath", PATH)
                .put("rawQueryString", query == null ? "" : query);
        ObjectNode headers = event.putObject("headers");
        exchange.getRequestHeaders()
                .forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), String.join(",", values)));
        if (query != null && !query.isEmpty()) {
            addParameters(event.putObject("queryStringParameters"), query);
        }
        event.putObject("requestContext")
                .put("accountId", Moto.ACCOUNT)
                .put("apiId", "sandbox")
                .put("requestId", UUID.randomUUID().toString())
                .put("routeKey", ROUTE)
                .put("stage", "$default")
                .put("timeEpoch", System.currentTimeMillis())
                .putObject("http")
                .put("method", "POST")
                .put("path", PATH)
                .put("protocol", exchange.getProtocol())
                .put("sourceIp", "127.0.0.1")
                .put("userAgent", headers.path("user-agent").asText());
        String text = new String(body, UTF_8);
        boolean isText =
                TEXT_TYPE.matcher(headers.path("content-type").asText()).matches()
                        && Arrays.equals(text.getBytes(UTF_8), body);
        if (body.length > 0) {
            event.put("body", isText ? text : Base64.getEncoder().encodeToString(body));
        }
        return event.put("isBase64Encoded", body.length > 0 && !isText);
    }

    private static void addParameters(ObjectNode parameters, String query) {
        for (String pair : query.split("&")) {
            String[] sides = pair.split("=", 2);
            String name = URLDecoder.decode(sides[0], UTF_8);
            String value = sides.length == 2 ? URLDecoder.decode(sides[1], UTF_8) : "";
            parameters.put(name, parameters.has(name) ? parameters.path(name).asText() + "," + value : value);
        }
    }

    private static void answer(HttpExchange exchange, InvocationResult result) throws IOException {
        JsonNode response = result.failed() ? Json.MAPPER.missingNode() : Json.treeOrMissing(result.payload());
        if (response.isMissingNode()) {
            refuse(exchange, 500, "Internal Server Error");
        } else if (response.has("statusCode")) {
            response.path("headers")
                    .forEachEntry((name, value) -> exchange.getResponseHeaders().set(name, value.asText()));
            String body = response.path("body").asText("");
            boolean encoded = response.path("isBase64Encoded").asBoolean();
            send(
                    exchange,
                    response.path("statusCode").asInt(),
                    encoded ? Base64.getDecoder().decode(body) : body.getBytes(UTF_8));
        } else {
            exchange.getResponseHeaders().set("content-type", "application/json");
            send(exchange, 200, result.payload().getBytes(UTF_8));
        }
    }

    private static void refuse(HttpExchange exchange, int status, String message) throws IOException {
        exchange.getResponseHeaders().set("content-type", "application/json");
        send(exchange, status, ("{\"message\":\"" + message + "\"}").getBytes(UTF_8));
    }

    private static void send(HttpExchange exchange, int status, byte[] body) throws IOException {
        exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
        if (body.length > 0) {
            exchange.getResponseBody().write(body);
        }
    }
}
