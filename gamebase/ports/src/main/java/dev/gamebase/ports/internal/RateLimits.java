package dev.gamebase.ports.internal;

import java.time.Duration;

/** Counts that hold across Lambda instances. Throws {@link Unavailable}. */
public interface RateLimits {
    /** Counts one use in a window that began with its first, and returns 0 or the milliseconds until one is allowed. */
    long use(String bucket, String subject, int limit, Duration window);
}
