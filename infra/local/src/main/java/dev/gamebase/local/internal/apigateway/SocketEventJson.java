package dev.gamebase.local.internal.apigateway;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.server.internal.socket.ServerRequest;
import java.util.Map;
import java.util.UUID;

/** Writes the events of one connection in the form in which API Gateway hands them to Lambda. */
final class SocketEventJson {
    private final String connectionId;
    private final ServerRequest request;
    private final long connectedAt = System.currentTimeMillis();

    SocketEventJson(String connectionId, ServerRequest request) {
        this.connectionId = connectionId;
        this.request = request;
    }

    long connectedAt() {
        return connectedAt;
    }

    String sourceIp() {
        return request.sourceIp();
    }

    byte[] connect() {
        ObjectNode event = event("$connect", "CONNECT", UUID.randomUUID().toString());
        putValues(event, "headers", "multiValueHeaders", request.headers());
        putValues(event, "queryStringParameters", "multiValueQueryStringParameters", request.query());
        return Json.bytes(event);
    }

    /** Every message takes the {@code $default} route, and its event has no headers or query. */
    byte[] message(String requestId, String body) {
        return Json.bytes(event("$default", "MESSAGE", requestId).put("body", body));
    }

    byte[] disconnect(int closeCode) {
        ObjectNode event = event("$disconnect", "DISCONNECT", UUID.randomUUID().toString());
        event.withObjectProperty("requestContext")
                .put("disconnectStatusCode", closeCode)
                .put("disconnectReason", "");
        return Json.bytes(event);
    }

    private ObjectNode event(String route, String type, String requestId) {
        ObjectNode event = Json.object().put("isBase64Encoded", false);
        event.putObject("requestContext")
                .put("connectionId", connectionId)
                .put("connectedAt", connectedAt)
                .put("apiId", "local")
                .put("stage", WebSocketApiStandIn.STAGE)
                .put("domainName", request.header("Host"))
                .put("messageDirection", "IN")
                .put("routeKey", route)
                .put("eventType", type)
                .put("requestId", requestId)
                .put("requestTimeEpoch", System.currentTimeMillis())
                .putObject("identity")
                .put("sourceIp", request.sourceIp());
        return event;
    }

    private static void putValues(ObjectNode event, String single, String multiple, Map<String, String> values) {
        values.forEach((name, value) -> {
            event.withObjectProperty(single).put(name, value);
            event.withObjectProperty(multiple).putArray(name).add(value);
        });
    }
}
