package dev.gamebase.ports.internal;

import java.util.Optional;

/** Open connections. Methods throw {@link Unavailable}. */
public interface Sessions {
    void open(Session session);

    /** Replaces a session, and returns false if its connection has closed. */
    boolean update(Session session);

    Optional<Session> find(String connectionId);

    void remove(String connectionId);
}
