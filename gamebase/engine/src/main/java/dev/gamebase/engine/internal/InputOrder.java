package dev.gamebase.engine.internal;

import java.util.LinkedHashMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Lets a seat's reliable inputs through once and in order. */
final class InputOrder {
    static final int WINDOW = 256;
    private static final int MAX_HELD_CHARS = 256 * 1024;
    private static final int MAX_CLIENTS = 8;

    private record Held(Event.Input input, int chars) {}

    /** The last applied {@code inputSeq} of each of the seat's other recent clients, the oldest first. */
    private final LinkedHashMap<String, Long> earlier = new LinkedHashMap<>();

    private final TreeMap<Long, Held> held = new TreeMap<>();
    private String client = "";
    private long applied;
    private int heldChars;

    /**
     * Continues with a new connection. Early inputs of the old one are discarded, because the client sends them again.
     */
    void resume(String clientId) {
        held.clear();
        heldChars = 0;
        if (!client.isEmpty()) {
            earlier.put(client, applied);
        }
        client = clientId;
        applied = Objects.requireNonNullElse(earlier.remove(clientId), 0L);
        if (earlier.size() >= MAX_CLIENTS) {
            earlier.remove(earlier.keySet().iterator().next());
        }
    }

    long applied() {
        return applied;
    }

    /** Counts the input as applied if it is the next one. */
    boolean advance(Event.Input input) {
        if (input.seq() != applied + 1) {
            return false;
        }
        applied++;
        return true;
    }

    /** Keeps an input that came early, unless the buffer is full. */
    boolean hold(Event.Input input) {
        if (held.containsKey(input.seq())) {
            return true;
        }
        int chars = input.body().toString().length();
        if (input.seq() - applied > WINDOW || heldChars + chars > MAX_HELD_CHARS) {
            return false;
        }
        held.put(input.seq(), new Held(input, chars));
        heldChars += chars;
        return true;
    }

    /** Removes and returns the next input, if it came early. */
    Event.@Nullable Input takeNext() {
        Held next = held.remove(applied + 1);
        if (next == null) {
            return null;
        }
        heldChars -= next.chars();
        return next.input();
    }
}
