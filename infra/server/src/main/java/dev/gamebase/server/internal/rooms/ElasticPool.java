package dev.gamebase.server.internal.rooms;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * Starts a thread only when none is free, and uses the one that was busy last, so that the others end after a burst. Beyond its limit of threads, tasks wait, and their callers must bound how many do.
 */
final class ElasticPool implements Executor, AutoCloseable {
    private static final int IDLE_SECONDS = 5;

    private final Queue<Runnable> waiting = new ConcurrentLinkedQueue<>();
    private final Semaphore places;
    private final ExecutorService threads;

    ElasticPool(String name, int limit) {
        places = new Semaphore(limit);
        threads = new ThreadPoolExecutor(
                0,
                Integer.MAX_VALUE,
                IDLE_SECONDS,
                SECONDS,
                new SynchronousQueue<>(),
                new DefaultThreadFactory(name, true),
                new ThreadPoolExecutor.DiscardPolicy());
    }

    @Override
    public void execute(Runnable task) {
        waiting.add(task);
        startIfNeeded();
    }

    private void startIfNeeded() {
        if (!waiting.isEmpty() && places.tryAcquire()) {
            threads.execute(this::work);
        }
    }

    private void work() {
        try {
            for (Runnable task = waiting.poll(); task != null; task = waiting.poll()) {
                task.run();
            }
        } finally {
            places.release();
            startIfNeeded();
        }
    }

    /** Drops the tasks that wait, and interrupts those that run. */
    @Override
    public void close() {
        waiting.clear();
        threads.shutdownNow();
    }
}
