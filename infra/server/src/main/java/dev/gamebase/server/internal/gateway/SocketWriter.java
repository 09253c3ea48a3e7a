package dev.gamebase.server.internal.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gamebase.server.internal.socket.SocketConnection;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes to one socket. A room can answer a handshake before the upgrade ends, so early frames are held back. */
final class SocketWriter {
    private static final Logger LOG = LoggerFactory.getLogger(SocketWriter.class);
    private static final int MAX_EARLY = 256;
    private static final int TRY_AGAIN_LATER = 1013;

    private final SocketConnection connection;
    private final List<Runnable> early = new ArrayList<>(0);
    private volatile boolean open;

    /** Null unless the client is the original system's. */
    private final @Nullable OriginalCloseCode originalCode;

    SocketWriter(SocketConnection connection, boolean original) {
        this.connection = connection;
        this.originalCode = original ? new OriginalCloseCode() : null;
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
        send(frame.getBytes(UTF_8));
    }

    void send(byte[] frame) {
        if (originalCode != null) {
            originalCode.observe(frame);
        }
        if (open || !hold(() -> write(frame))) {
            write(frame);
        }
    }

    void close(int usualCode, String reason) {
        int code = originalCode != null && usualCode == SocketConnection.NORMAL ? originalCode.code() : usualCode;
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

    private void write(byte[] frame) {
        if (!connection.send(frame)) {
            overflow();
        }
    }

    /** Closes a slow client, which gets the whole state when it reconnects. Skipping frames would corrupt its state. */
    private void overflow() {
        LOG.info("Closing connection {}, which does not read what it is sent", connection.id());
        connection.close(TRY_AGAIN_LATER, "Too slow");
    }
}
