package dev.gamebase.server.internal.rooms;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.gamebase.server.internal.socket.ThreadPools;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Delayed;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * Runs the steps of rooms on a few shared threads. A room that may take long gets another thread for the length of its step, and a shared thread that is held up all the same is replaced.
 */
final class RoomThreads implements AutoCloseable {
    /** A longer step would be felt in other rooms. */
    static final long SLOW_NANOS = 5_000_000;

    private static final long CHECK_MILLIS = 10;
    private static final int MAX_THREADS = 256;

    private final int shared = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);
    private final ScheduledThreadPoolExecutor quick = new ScheduledThreadPoolExecutor(
            shared, new DefaultThreadFactory("gamebase-rooms", true), new ThreadPoolExecutor.DiscardPolicy());
    private final ElasticPool slow = new ElasticPool("gamebase-slow-rooms", MAX_THREADS);
    private final ScheduledExecutorService watchdog = ThreadPools.timer("gamebase-rooms-watchdog");
    private final Map<Thread, Long> stepBegan = new ConcurrentHashMap<>();

    @SuppressWarnings("FutureReturnValueIgnored") // The check cannot fail, and ends with its thread.
    RoomThreads() {
        quick.setRemoveOnCancelPolicy(true);
        watchdog.scheduleWithFixedDelay(this::replaceHeldThreads, CHECK_MILLIS, CHECK_MILLIS, MILLISECONDS);
    }

    /** Runs a task on a shared thread. The task must pass a room's step to {@link #watch}. */
    void execute(Runnable task) {
        quick.execute(task);
    }

    Future<?> schedule(Runnable task, long nanos) {
        return quick.schedule(task, nanos, NANOSECONDS);
    }

    /** Runs a step on the calling shared thread. */
    void watch(Runnable step) {
        stepBegan.put(Thread.currentThread(), System.nanoTime());
        try {
            step.run();
        } finally {
            stepBegan.remove(Thread.currentThread());
        }
    }

    void executeSlow(Runnable step) {
        slow.execute(step);
    }

    private void replaceHeldThreads() {
        long now = System.nanoTime();
        int held = 0;
        for (long began : stepBegan.values()) {
            held += now - began > SLOW_NANOS ? 1 : 0;
        }
        int needed = shared + Math.min(held, MAX_THREADS);
        boolean roomsWait = quick.getQueue().peek() instanceof Delayed next && next.getDelay(NANOSECONDS) < 0;
        if (needed < quick.getCorePoolSize() || (needed > quick.getCorePoolSize() && roomsWait)) {
            quick.setCorePoolSize(needed);
        }
    }

    @Override
    public void close() {
        watchdog.shutdownNow();
        quick.shutdownNow();
        slow.close();
    }
}
