package dev.gamebase.server.internal.socket;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Serves WebSockets. Every method runs on the event loop, and must not block. */
public interface SocketListener {
    /** Decides on an upgrade, which waits for the answer. Until then the connection is not open. */
    CompletableFuture<Admission> admit(ServerRequest request, SocketConnection connection);

    /** The answer to an upgrade. */
    sealed interface Admission {}

    record Refused(ServerResponse response) implements Admission {}

    /** Accepts the upgrade. {@link Peer#closed} is called exactly once, even if the client left before the upgrade. */
    record Accepted(@Nullable String subprotocol, Peer peer) implements Admission {}

    /** Receives the events of one accepted connection. */
    interface Peer {
        void opened();

        void message(String text);

        void closed(int code);
    }
}
