package dev.gamebase.actor.internal.loop;

/** The times at which an invocation must act before its deadline, in milliseconds of its monotonic clock. */
record Lifetime(long began, long length) {
    /** Returns when the actor asks for a successor. This is early enough for a cold start and a second try. */
    long handOffAt() {
        return began + length - Math.min(30_000, length * 2 / 5);
    }

    /** Returns when the actor gives up the room, whether or not a successor is ready. */
    long leaveAt() {
        return began + length - Math.min(5000, Math.max(250, length / 12));
    }

    boolean isOver(long now) {
        return now >= leaveAt();
    }
}
