package dev.gamebase.server.internal.rooms;

import dev.gamebase.ports.internal.settings.Setting;
import dev.gamebase.ports.internal.settings.Settings;
import dev.gamebase.server.internal.socket.LendingLoop;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.List;
import java.util.Optional;

/** Decides whether the instance is full, from its rooms, its heap and how long work waits for its threads. */
final class Capacity {
    private static final long WINDOW_NANOS = 2_000_000_000;
    private static final long COLLECT_NANOS = 30_000_000_000L;
    private static final double FULL_HEAP = 0.85;

    private final List<MemoryPoolMXBean> tenured = ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
            .toList();
    private final int maxRooms;
    private final long maxLagNanos;
    private final List<Lag> lags;
    private volatile boolean heapFull;

    private long collectAt = System.nanoTime();

    Capacity(Settings settings, List<LendingLoop> loops) {
        lags = loops.stream().map(Lag::new).toList();
        maxRooms = settings.number(Setting.SERVE_MAX_ROOMS);
        maxLagNanos = settings.number(Setting.SERVE_MAX_LAG_MILLIS) * 1_000_000L;
    }

    /** Times how long a room's step would wait, on each loop. Called ten times a second. */
    void sample() {
        long began = System.nanoTime();
        lags.forEach(Lag::sample);
        boolean high = isHeapHigh();
        if (high && began - collectAt >= 0) {
            // Only a collection shows how much of a full heap is garbage.
            collectAt = began + COLLECT_NANOS;
            System.gc();
            high = isHeapHigh();
            heapFull = high;
        }
        heapFull &= high;
    }

    /** Looks at what has outlived the young collections. Only such pools support a usage threshold. */
    private boolean isHeapHigh() {
        for (MemoryPoolMXBean pool : tenured) {
            MemoryUsage usage = pool.getUsage();
            if (usage.getMax() > 0 && usage.getUsed() > FULL_HEAP * usage.getMax()) {
                return true;
            }
        }
        return false;
    }

    long lagNanos() {
        return lags.stream().mapToLong(lag -> lag.nanos).max().orElse(0);
    }

    /** Returns why no further room may start, if none may. */
    Optional<String> whyFull(int rooms) {
        if (rooms >= maxRooms) {
            return Optional.of("it runs " + Setting.SERVE_MAX_ROOMS.key() + " rooms");
        }
        if (heapFull) {
            return Optional.of("its heap is nearly used up");
        }
        long now = System.nanoTime();
        return lags.stream().anyMatch(lag -> now - lag.promptAt > WINDOW_NANOS)
                ? Optional.of("its threads are behind")
                : Optional.empty();
    }

    private final class Lag {
        private final LendingLoop loop;
        volatile long promptAt = System.nanoTime();
        volatile long nanos;

        Lag(LendingLoop loop) {
            this.loop = loop;
        }

        void sample() {
            long began = System.nanoTime();
            loop.lend(() -> {
                long now = System.nanoTime();
                nanos = now - began;
                // One prompt sample shows that the queues drain, so a burst or a collection does not count as overload.
                if (now - began <= maxLagNanos) {
                    promptAt = now;
                }
            });
        }
    }
}
