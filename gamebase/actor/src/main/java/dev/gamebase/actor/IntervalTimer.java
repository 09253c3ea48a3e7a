package dev.gamebase.actor;

import java.time.Duration;
import java.time.Instant;

/** Comes due at every multiple of an interval after its start, or never if the interval is zero. */
final class IntervalTimer {
    private final Duration interval;
    private Instant next;

    IntervalTimer(Instant start, Duration interval) {
        this.interval = interval;
        this.next = interval.isZero() ? Instant.MAX : start.plus(interval);
    }

    Instant next() {
        return next;
    }

    /** Returns how many times the timer has come due since the last call. */
    long take(Instant now) {
        if (now.isBefore(next)) {
            return 0;
        }
        long elapsed = Duration.between(next, now).dividedBy(interval) + 1;
        next = next.plus(interval.multipliedBy(elapsed));
        return elapsed;
    }
}
