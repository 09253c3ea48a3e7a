package dev.gamebase.engine.internal.check;

import java.util.function.LongSupplier;

/** Allows work for 2% of the time that passes, however many threads ask. */
final class TimeBudget {
    private static final int ONE_PART_IN = 50;
    private static final long MAX_SAVED_NANOS = 20_000_000;

    private final LongSupplier nanos;

    /** The time from which the work done so far is within the budget again. */
    private long evenAt;

    TimeBudget(LongSupplier nanos) {
        this.nanos = nanos;
        evenAt = nanos.getAsLong();
    }

    synchronized boolean hasTime() {
        return nanos.getAsLong() - evenAt >= 0;
    }

    synchronized void spend(long spent) {
        long idle = nanos.getAsLong() - evenAt;
        evenAt += Math.max(0, idle - MAX_SAVED_NANOS * ONE_PART_IN) + spent * ONE_PART_IN;
    }
}
