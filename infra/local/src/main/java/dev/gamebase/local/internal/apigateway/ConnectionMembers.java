package dev.gamebase.local.internal.apigateway;

import dev.gamebase.core.Refusal;
import dev.gamebase.ports.internal.Unavailable;
import dev.gamebase.routes.internal.Authenticator;
import dev.gamebase.routes.internal.Handshake;
import dev.gamebase.server.internal.socket.ServerRequest;
import dev.gamebase.server.internal.socket.SocketConnection;

/**
 * Finds the member behind a connection, so that a fault can be set for a member. The real API Gateway never knows this.
 */
public final class ConnectionMembers {
    private ConnectionMembers() {}

    /** Returns the member id of an accepted handshake, or an empty string if its token has expired since. */
    public static String of(ServerRequest request, SocketConnection connection, Authenticator authenticator) {
        try {
            return authenticator
                    .identify(new Handshake(connection.id(), request.headers(), request.query(), null))
                    .memberId();
        } catch (Refusal | Unavailable e) {
            return "";
        }
    }
}
