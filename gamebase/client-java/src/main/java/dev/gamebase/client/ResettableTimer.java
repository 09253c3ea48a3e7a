package dev.gamebase.client;

import org.jspecify.annotations.Nullable;

/** A timeout that replaces the one before it. */
final class ResettableTimer {
    private final ClientThread loop;
    private @Nullable Runnable cancel;

    ResettableTimer(ClientThread loop) {
        this.loop = loop;
    }

    boolean isSet() {
        return cancel != null;
    }

    void set(long millis, Runnable action) {
        clear();
        cancel = loop.schedule(millis, () -> {
            cancel = null;
            action.run();
        });
    }

    void clear() {
        if (cancel != null) {
            cancel.run();
            cancel = null;
        }
    }
}
