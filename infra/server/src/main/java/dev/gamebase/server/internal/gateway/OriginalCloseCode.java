package dev.gamebase.server.internal.gateway;

import dev.gamebase.core.internal.json.Json;
import dev.gamebase.server.internal.socket.SocketConnection;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Turns the reason in a {@code sys.closing} into the close code by which the original system's clients learn it. */
final class OriginalCloseCode {
    private static final int REPLACED = 4000;
    private static final int ABORTED = 4001;
    private static final int IDLE = 4002;
    private static final byte[] CLOSING = "{\"type\":\"sys.closing\"".getBytes(StandardCharsets.UTF_8);

    private volatile int code = SocketConnection.NORMAL;

    void observe(byte[] frame) {
        if (frame.length > CLOSING.length && Arrays.equals(frame, 0, CLOSING.length, CLOSING, 0, CLOSING.length)) {
            String reason = Json.read(new String(frame, StandardCharsets.UTF_8))
                    .at("/payload/reason")
                    .asText();
            code = switch (reason) {
                case "replaced" -> REPLACED;
                case "error", "roomLost" -> ABORTED;
                case "silent" -> IDLE;
                case "restart" -> SocketConnection.GOING_AWAY;
                default -> SocketConnection.NORMAL;
            };
        }
    }

    int code() {
        return code;
    }
}
