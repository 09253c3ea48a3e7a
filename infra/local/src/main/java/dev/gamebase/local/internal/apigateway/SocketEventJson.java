package dev.gamebase.local.internal.apigateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.local.internal.lambda.RequestIds;
import dev.gamebase.server.internal.socket.ServerRequest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The events of one connection, as API Gateway hands them to Lambda. */
final class SocketEventJson {
    private final ServerRequest request;
    private final long connectedAt = System.currentTimeMillis();
    /** The fields of the request context that never change, without their closing brace. */
    private final String context;

    SocketEventJson(String connectionId, ServerRequest request) {
        this.request = request;
        ObjectNode fixed = Json.object()
                .put("connectionId", connectionId)
                .put("connectedAt", connectedAt)
                .put("apiId", "local")
                .put("stage", WebSocketApiStandIn.STAGE)
                .put("domainName", request.header("Host"))
                .put("messageDirection", "IN");
        fixed.putObject("identity").put("sourceIp", request.sourceIp());
        String json = Json.write(fixed);
        this.context = json.substring(0, json.length() - 1);
    }

    long connectedAt() {
        return connectedAt;
    }

    String sourceIp() {
        return request.sourceIp();
    }

    byte[] connect() {
        StringBuilder event = begin("$connect", "CONNECT", RequestIds.next()).append('}');
        values(event, "headers", "multiValueHeaders", request.headers());
        values(event, "queryStringParameters", "multiValueQueryStringParameters", request.query());
        return end(event);
    }

    /** Only {@code $default} is routed, and a message has no headers or query. */
    byte[] message(String requestId, String body) {
        StringBuilder event = begin("$default", "MESSAGE", requestId).append("},\"body\":\"");
        JsonStringEncoder.getInstance().quoteAsString(body, event);
        return end(event.append('"'));
    }

    byte[] disconnect(int closeCode) {
        return end(begin("$disconnect", "DISCONNECT", RequestIds.next())
                .append(",\"disconnectStatusCode\":")
                .append(closeCode)
                .append(",\"disconnectReason\":\"\"}"));
    }

    private StringBuilder begin(String route, String type, String requestId) {
        return new StringBuilder(512)
                .append("{\"requestContext\":")
                .append(context)
                .append(",\"routeKey\":\"")
                .append(route)
                .append("\",\"eventType\":\"")
                .append(type)
                .append("\",\"requestId\":\"")
                .append(requestId)
                .append("\",\"requestTimeEpoch\":")
                .append(System.currentTimeMillis());
    }

    private static void values(StringBuilder event, String single, String multiple, Map<String, String> values) {
        if (!values.isEmpty()) {
            Map<String, List<String>> lists = new LinkedHashMap<>();
            values.forEach((name, value) -> lists.put(name, List.of(value)));
            event.append(",\"").append(single).append("\":").append(Json.write(values));
            event.append(",\"").append(multiple).append("\":").append(Json.write(lists));
        }
    }

    private static byte[] end(StringBuilder event) {
        return event.append(",\"isBase64Encoded\":false}").toString().getBytes(UTF_8);
    }
}
