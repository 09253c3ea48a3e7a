package dev.gamebase.client;

import org.jspecify.annotations.Nullable;

/** A timer with at most one pending action. Setting it cancels the previous action. */
final class ResettableTimer {
    private final ClientThread thread;
    private @Nullable Runnable cancel;
    private Runnable lastAction = () -> {};
    private long dueAt;

    ResettableTimer(ClientThread thread) {
        this.thread = thread;
    }

    boolean isSet() {
        return cancel != null;
    }

    void set(long millis, Runnable action) {
        clear();
        lastAction = action;
        dueAt = thread.now() + millis;
        cancel = thread.schedule(millis, () -> {
            cancel = null;
            action.run();
        });
    }

    /** Leaves a pending action at least this long. */
    void postpone(long millis) {
        if (isSet() && thread.now() + millis > dueAt) {
            set(millis, lastAction);
        }
    }

    void clear() {
        if (cancel != null) {
            cancel.run();
            cancel = null;
        }
    }
}
