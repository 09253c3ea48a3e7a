package dev.gamebase.local.internal.apigateway;

import dev.gamebase.core.Refusal;
import dev.gamebase.ports.internal.Unavailable;
import dev.gamebase.routes.internal.Authenticator;
import dev.gamebase.routes.internal.Handshake;
import dev.gamebase.server.internal.socket.ServerRequest;
import dev.gamebase.server.internal.socket.SocketConnection;

/** Tells whose a connection is, which API Gateway never knows, so that a fault can name a member. */
public final class ConnectionMembers {
    private ConnectionMembers() {}

    /** Returns the member id of an accepted handshake; empty if its token has expired since. */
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
