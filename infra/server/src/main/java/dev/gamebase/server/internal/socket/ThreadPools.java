package dev.gamebase.server.internal.socket;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;

/** Bounded pools of daemon threads, for the work that must stay off an event loop. */
public final class ThreadPools {
    private ThreadPools() {}

    /** Returns a pool that rejects work when its threads are busy and its queue is full. Idle threads end. */
    public static ExecutorService bounded(String name, int threads, int queued) {
        BlockingQueue<Runnable> queue = queued == 0 ? new SynchronousQueue<>() : new LinkedBlockingQueue<>(queued);
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                queued == 0 ? 0 : threads, threads, 60, SECONDS, queue, new DefaultThreadFactory(name, true));
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }

    public static ScheduledExecutorService timer(String name) {
        ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, new DefaultThreadFactory(name, true));
        timer.setRemoveOnCancelPolicy(true);
        timer.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
        return timer;
    }

    /** Lets the pool finish its tasks until the timeout, and then interrupts them. */
    public static void drain(ExecutorService pool, Duration timeout) {
        pool.shutdown();
        try {
            pool.awaitTermination(timeout.toMillis(), MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        pool.shutdownNow();
    }
}
