package dev.gamebase.ports.internal;

import dev.gamebase.engine.internal.RoomId;

/** What a route does to the socket that it serves. Calls may block briefly, and never throw for a closed socket. */
public interface Sockets {
    /** Sends an answer that belongs to no room. */
    void answer(String connectionId, String frame);

    void close(String connectionId);

    /** Returns once the room's frames would reach the connection. Called before an enter or a join is queued. */
    default void follow(String connectionId, RoomId room) {}
}
