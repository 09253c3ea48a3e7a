package dev.gamebase.ports.internal;

/** Waits between tries. */
public final class Pauses {
    private Pauses() {}

    /** Returns false, and leaves the thread interrupted, if the caller should give up. */
    public static boolean sleep(long millis) {
        try {
            Thread.sleep(millis);
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
