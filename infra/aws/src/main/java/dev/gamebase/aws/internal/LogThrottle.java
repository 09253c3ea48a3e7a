package dev.gamebase.aws.internal;

import java.util.concurrent.TimeUnit;

/** Allows one log line a minute, for a fault that would otherwise be logged on every call. */
final class LogThrottle {
    private long next = System.nanoTime();

    synchronized boolean isDue() {
        long now = System.nanoTime();
        if (now - next < 0) {
            return false;
        }
        next = now + TimeUnit.MINUTES.toNanos(1);
        return true;
    }
}
