package dev.gamebase.local.internal.apigateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.local.internal.lambda.Deployment;
import dev.gamebase.local.internal.lambda.FunctionVersion;
import dev.gamebase.local.internal.lambda.InvocationResult;
import dev.gamebase.server.internal.socket.HttpRoutes;
import dev.gamebase.server.internal.socket.ServerRequest;
import dev.gamebase.server.internal.socket.ServerResponse;
import dev.gamebase.server.internal.socket.ThreadPools;
import java.time.Duration;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;

/** API Gateway's HTTP API, with one catch-all route and payload format 2.0. */
public final class HttpApiStandIn implements HttpRoutes, AutoCloseable {
    private static final Duration INTEGRATION_TIMEOUT = Duration.ofSeconds(29);

    private final Deployment deployment;
    private final ExecutorService pool = ThreadPools.bounded("gamebase-http", 16, 1024);

    public HttpApiStandIn(Deployment deployment) {
        this.deployment = deployment;
    }

    @Override
    public CompletableFuture<ServerResponse> serve(ServerRequest request) {
        return CompletableFuture.supplyAsync(
                () -> {
                    InvocationResult result = deployment
                            .current()
                            .invoke(FunctionVersion.Handler.HTTP, event(request), INTEGRATION_TIMEOUT);
                    return result.failed()
                            ? ServerResponse.error(500, "Internal Server Error")
                            : response(Json.read(result.payload()));
                },
                pool);
    }

    private static byte[] event(ServerRequest request) {
        ObjectNode event = Json.object()
                .put("version", "2.0")
                .put("routeKey", "$default")
                .put("rawPath", request.path())
                .put("rawQueryString", request.rawQuery());
        ObjectNode headers = event.putObject("headers");
        request.headers().forEach((name, value) -> headers.put(name.toLowerCase(Locale.ROOT), value));
        if (!request.rawQuery().isEmpty()) {
            event.set("queryStringParameters", Json.tree(request.query()));
        }
        event.putObject("requestContext")
                .put("apiId", "local")
                .put("domainName", request.header("Host"))
                .put("requestId", UUID.randomUUID().toString())
                .put("routeKey", "$default")
                .put("stage", "$default")
                .put("timeEpoch", System.currentTimeMillis())
                .putObject("http")
                .put("method", request.method())
                .put("path", request.path())
                .put("protocol", "HTTP/1.1")
                .put("sourceIp", request.sourceIp())
                .put("userAgent", request.header("User-Agent"));
        // API Gateway base64-encodes a body whose type is not text, such as the form type that curl sends by default.
        String type = headers.path("content-type").asText();
        boolean encoded = request.body().length > 0 && !type.startsWith("text/") && !type.contains("json");
        if (request.body().length > 0) {
            event.put(
                    "body",
                    encoded ? Base64.getEncoder().encodeToString(request.body()) : new String(request.body(), UTF_8));
        }
        return Json.bytes(event.put("isBase64Encoded", encoded));
    }

    /** Reads a proxy integration's result. */
    static ServerResponse response(JsonNode result) {
        Map<String, String> headers = new LinkedHashMap<>();
        result.path("headers")
                .properties()
                .forEach(
                        header -> headers.put(header.getKey(), header.getValue().asText()));
        String body = result.path("body").asText("");
        return new ServerResponse(
                result.path("statusCode").asInt(200),
                headers,
                result.path("isBase64Encoded").asBoolean() ? Base64.getDecoder().decode(body) : body.getBytes(UTF_8));
    }

    @Override
    public void close() {
        ThreadPools.drain(pool, Duration.ofSeconds(1));
    }
}
