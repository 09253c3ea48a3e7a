package dev.gamebase.actor;

import java.time.Duration;
import java.time.Instant;

/** A beat on a fixed grid. One with a zero interval never beats. */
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

    /** Returns how many beats have come since the last call. */
    long take(Instant now) {
        if (now.isBefore(next)) {
            return 0;
        }
        long beats = Duration.between(next, now).dividedBy(interval) + 1;
        next = next.plus(interval.multipliedBy(beats));
        return beats;
    }
}
