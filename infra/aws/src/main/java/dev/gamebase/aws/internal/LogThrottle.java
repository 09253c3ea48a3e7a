package dev.gamebase.aws.internal;

import java.util.concurrent.TimeUnit;

/** Keeps a fault that hits every call to one log line a minute. */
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
