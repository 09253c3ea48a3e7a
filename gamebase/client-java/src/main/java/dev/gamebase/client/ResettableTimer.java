package dev.gamebase.client;

import org.jspecify.annotations.Nullable;

/** A timer with at most one pending action. Setting it cancels the previous action. */
final class ResettableTimer {
    private final ClientThread thread;
    private @Nullable Runnable cancel;

    ResettableTimer(ClientThread thread) {
        this.thread = thread;
    }

    boolean isSet() {
        return cancel != null;
    }

    void set(long millis, Runnable action) {
        clear();
        cancel = thread.schedule(millis, () -> {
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
