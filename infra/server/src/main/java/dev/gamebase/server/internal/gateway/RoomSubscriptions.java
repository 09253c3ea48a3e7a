package dev.gamebase.server.internal.gateway;

import dev.gamebase.redis.internal.Subscriptions;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The rooms whose channels one connection needs. A room that it has left or asked in vain may still have a word for
 * it, so the last few are kept, and always the one that it last heard from.
 */
final class RoomSubscriptions {
    private static final int MAX_ROOMS = 8;

    private final Subscriptions subscriptions;
    private final Deque<String> rooms = new ArrayDeque<>(2);
    private volatile String lastHeard = "";

    RoomSubscriptions(Subscriptions subscriptions) {
        this.subscriptions = subscriptions;
    }

    /** Blocks until the room's frames would arrive. Like {@link #clear}, it runs in the connection's turn. */
    void add(String roomKey) {
        if (!rooms.remove(roomKey)) {
            subscriptions.subscribe(roomKey);
        }
        rooms.add(roomKey);
        if (rooms.size() > MAX_ROOMS) {
            String oldest = rooms.stream()
                    .filter(room -> !room.equals(lastHeard))
                    .findFirst()
                    .orElseThrow();
            rooms.remove(oldest);
            subscriptions.unsubscribe(oldest);
        }
    }

    void heard(String roomKey) {
        lastHeard = roomKey;
    }

    boolean hasHeard() {
        return !lastHeard.isEmpty();
    }

    void clear() {
        rooms.forEach(subscriptions::unsubscribe);
        rooms.clear();
    }
}
