package dev.gamebase.local.internal.apigateway;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.local.internal.fault.InjectedFaults;
import dev.gamebase.local.internal.fault.PostFault;
import dev.gamebase.server.internal.socket.HttpRoutes;
import dev.gamebase.server.internal.socket.ServerRequest;
import dev.gamebase.server.internal.socket.ServerResponse;
import dev.gamebase.server.internal.socket.SocketConnection;
import dev.gamebase.server.internal.socket.SocketLimits;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;

/** {@code /{stage}/@connections/{id}}: PostToConnection, GetConnection and DeleteConnection. */
public final class ManagementApiStandIn implements HttpRoutes {
    private static final String PREFIX = "/" + WebSocketApiStandIn.STAGE + "/@connections/";
    private static final String ESCAPED_PREFIX = PREFIX.replace("@", "%40");
    private static final ServerResponse POSTED = ServerResponse.empty(200);
    private static final ServerResponse DELETED = ServerResponse.empty(204);

    private final WebSocketApiStandIn sockets;
    private final InjectedFaults faults;

    public ManagementApiStandIn(WebSocketApiStandIn sockets, InjectedFaults faults) {
        this.sockets = sockets;
        this.faults = faults;
    }

    public static boolean serves(String path) {
        return path.startsWith(PREFIX) || path.startsWith(ESCAPED_PREFIX);
    }

    @Override
    public CompletableFuture<ServerResponse> serve(ServerRequest request) {
        String path = request.path();
        WebSocketApiStandIn.Client client =
                sockets.client(ServerRequest.decode(path.substring(path.lastIndexOf('/') + 1)));
        if (client == null) {
            return error(410).now();
        }
        return switch (request.method()) {
            case "POST" -> post(client, request.body());
            case "GET" -> describe(client).now();
            case "DELETE" -> delete(client).now();
            default -> error(403).now();
        };
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The answer carries the result.
    private CompletableFuture<ServerResponse> post(WebSocketApiStandIn.Client client, byte[] frame) {
        if (frame.length > SocketLimits.MESSAGE_BYTES) {
            return error(413).now();
        }
        PostFault fault = faults.nextPost(client.memberId, client.openedAt);
        long delay = fault.delayMillis().getAsLong();
        if (fault.status() != 0 && delay == 0) {
            return deliver(client, frame, fault).now();
        }
        CompletableFuture<ServerResponse> answer = new CompletableFuture<>();
        if (fault.status() != 0) {
            client.connection
                    .channel()
                    .eventLoop()
                    .schedule(() -> answer.complete(deliver(client, frame, fault)), delay, MILLISECONDS);
        }
        return answer;
    }

    private static ServerResponse deliver(WebSocketApiStandIn.Client client, byte[] frame, PostFault fault) {
        if (fault.status() != 200) {
            return error(fault.status());
        }
        if (frame.length > SocketLimits.FRAME_BYTES) {
            client.connection.close(1009, "Message too big");
            return error(413);
        }
        return client.connection.send(frame) ? POSTED : error(429);
    }

    private static ServerResponse delete(WebSocketApiStandIn.Client client) {
        client.connection.close(SocketConnection.NORMAL, "Connection Closed Normally");
        return DELETED;
    }

    private static ServerResponse describe(WebSocketApiStandIn.Client client) {
        ObjectNode description = Json.object()
                .put(
                        "connectedAt",
                        Instant.ofEpochMilli(client.events.connectedAt()).toString())
                .put("lastActiveAt", Instant.ofEpochMilli(client.lastActiveAt).toString());
        description.putObject("identity").put("sourceIp", client.events.sourceIp());
        return ServerResponse.json(200, description);
    }

    private static ServerResponse error(int status) {
        String type = switch (status) {
            case 403 -> "ForbiddenException";
            case 410 -> "GoneException";
            case 413 -> "PayloadTooLargeException";
            case 429 -> "LimitExceededException";
            default -> "InternalServerErrorException";
        };
        return ServerResponse.error(status, type).with("x-amzn-ErrorType", type);
    }
}
