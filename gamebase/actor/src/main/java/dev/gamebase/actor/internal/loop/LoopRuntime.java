package dev.gamebase.actor.internal.loop;

import java.util.HexFormat;
import java.util.concurrent.Executor;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;

/**
 * The clock, the random generator and the threads that an actor uses, which a simulation replaces.
 *
 * @param micros a monotonic clock
 * @param chores runs work off the loop's thread
 * @param signal ends the wait before the next step, from any thread
 */
public record LoopRuntime(LongSupplier micros, RandomGenerator random, Executor chores, Runnable signal) {
    long millis() {
        return Math.floorDiv(micros.getAsLong(), 1000);
    }

    String randomHex(int bytes) {
        byte[] bits = new byte[bytes];
        random.nextBytes(bits);
        return HexFormat.of().formatHex(bits);
    }
}
