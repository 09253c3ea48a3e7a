package dev.gamebase.server.internal.socket;

import java.time.Duration;

/**
 * The bounds of a server's connections.
 *
 * @param bodyBytes the largest HTTP request body
 * @param bufferBytes how much may wait for a client that reads slowly
 * @param idle the silence after which a socket is closed with 1001
 * @param lifetime the age at which a socket is closed with 1001
 * @param pings whether the server pings a silent client; if so, only inbound frames reset the idle time
 */
public record SocketLimits(int bodyBytes, int bufferBytes, Duration idle, Duration lifetime, boolean pings) {
    public static final int FRAME_BYTES = 32 * 1024;
    public static final int MESSAGE_BYTES = 128 * 1024;

    /** Returns API Gateway's limits, with Lambda's for a request body. */
    public static SocketLimits apiGateway(int bufferBytes) {
        return new SocketLimits(6 << 20, bufferBytes, Duration.ofMinutes(10), Duration.ofHours(2), false);
    }

    /** Returns the gateway's limits. Its pings find vanished peers and keep load balancers from hanging up. */
    public static SocketLimits gateway(int bodyBytes, int bufferBytes) {
        return new SocketLimits(bodyBytes, bufferBytes, Duration.ofSeconds(75), Duration.ofHours(2), true);
    }
}
