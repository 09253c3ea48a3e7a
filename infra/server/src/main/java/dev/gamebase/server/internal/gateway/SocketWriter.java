package dev.gamebase.server.internal.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gamebase.server.internal.socket.SocketConnection;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The way out to one socket. A room can answer a handshake before the upgrade, so what comes early is held. */
final class SocketWriter {
    private static final Logger LOG = LoggerFactory.getLogger(SocketWriter.class);
    private static final int MAX_EARLY = 256;
    private static final int TRY_AGAIN_LATER = 1013;

    private final SocketConnection connection;
    private final List<Runnable> early = new ArrayList<>(0);
    private volatile boolean open;

    SocketWriter(SocketConnection connection) {
        this.connection = connection;
    }

    synchronized void open() {
        early.forEach(Runnable::run);
        if (early.size() == MAX_EARLY) {
            overflow();
        }
        early.clear();
        open = true;
    }

    void send(String frame) {
        byte[] bytes = frame.getBytes(UTF_8);
        send(bytes, 0, bytes.length);
    }

    void send(byte[] bytes, int offset, int length) {
        if (open || !hold(() -> write(bytes, offset, length))) {
            write(bytes, offset, length);
        }
    }

    void close(int code, String reason) {
        if (open || !hold(() -> connection.close(code, reason))) {
            connection.close(code, reason);
        }
    }

    private synchronized boolean hold(Runnable action) {
        if (!open && early.size() < MAX_EARLY) {
            early.add(action);
        }
        return !open;
    }

    private void write(byte[] bytes, int offset, int length) {
        if (!connection.send(bytes, offset, length)) {
            overflow();
        }
    }

    /** Skipping frames would leave the client wrong without knowing it. After a reconnect it gets the whole state. */
    private void overflow() {
        LOG.info("Closing connection {}, which does not read what it is sent", connection.id());
        connection.close(TRY_AGAIN_LATER, "Too slow");
    }
}
