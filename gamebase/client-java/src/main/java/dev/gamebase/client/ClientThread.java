package dev.gamebase.client;

import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;

/** The one thread on which a client's state lives, and its clock. */
interface ClientThread extends Executor {
    /** Returns epoch milliseconds. */
    long now();

    /** Returns whether the caller is on the loop, where it must not wait for it. */
    boolean isCurrent();

    /** Returns what cancels the action. */
    Runnable schedule(long millis, Runnable action);

    /** Returns a loop whose thread ends by itself once it has nothing to do, so that it needs no closing. */
    static ClientThread threaded() {
        AtomicReference<Thread> worker = new AtomicReference<>();
        ScheduledThreadPoolExecutor executor = new ScheduledThreadPoolExecutor(1, task -> {
            Thread thread = new Thread(task, "gamebase-client");
            thread.setDaemon(true);
            worker.set(thread);
            return thread;
        });
        executor.setRemoveOnCancelPolicy(true);
        executor.setKeepAliveTime(10, TimeUnit.SECONDS);
        executor.allowCoreThreadTimeOut(true);
        long epoch = System.currentTimeMillis();
        long origin = System.nanoTime();
        return new ClientThread() {
            @Override
            public boolean isCurrent() {
                return Thread.currentThread().equals(worker.get());
            }

            @Override
            public long now() {
                return epoch + (System.nanoTime() - origin) / 1_000_000;
            }

            @Override
            public Runnable schedule(long millis, Runnable action) {
                Future<?> future = executor.schedule(logged(action), millis, TimeUnit.MILLISECONDS);
                return () -> future.cancel(false);
            }

            @Override
            public void execute(Runnable action) {
                executor.execute(logged(action));
            }
        };
    }

    /** Returns the action, made to log an exception in place of throwing it. */
    static Runnable logged(Runnable action) {
        return () -> {
            try {
                action.run();
            } catch (RuntimeException e) {
                System.getLogger("dev.gamebase.client")
                        .log(System.Logger.Level.ERROR, "A client's task or listener threw", e);
            }
        };
    }
}
