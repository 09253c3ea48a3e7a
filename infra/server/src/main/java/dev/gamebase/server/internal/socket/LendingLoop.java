package dev.gamebase.server.internal.socket;

import static java.util.Objects.requireNonNull;

import io.netty.channel.IoEventLoopGroup;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.util.internal.ThreadExecutorMap;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An event loop that lends its thread to work that is usually quick but may block or spin, such as a game's code. That
 * saves waking a second thread. If the thread does not come back in time, a new one takes the loop over.
 *
 * <p>A lent thread is outside the loop, so Netty queues whatever it does to a channel, and it holds none of the loop's
 * state when it is replaced. The thread that Netty starts for the loop only supervises.
 */
public final class LendingLoop extends SingleThreadIoEventLoop {
    /** A thread that is found to be on loan has this long to come back. */
    public static final long MAX_LOAN_NANOS = 5_000_000;

    private static final Logger LOG = LoggerFactory.getLogger(LendingLoop.class);
    private static final long CHECK_NANOS = 10_000_000;

    /** The thread takes one piece of work after another for at least this long, before it serves the sockets again. */
    private static final long MIN_SLICE_NANOS = 1_000_000;

    private static final class Loan {}

    /** Unwinds Netty's loop on a thread that has been replaced. */
    private static final class Replaced extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final Executor threads;

    /** The thread that runs the loop, or the {@link Loan} that it is away on. */
    private final AtomicReference<Object> driver = new AtomicReference<>(new Loan());

    // Only the thread that runs the loop uses these two.
    private final Queue<Runnable> borrowers = new ArrayDeque<>();

    private long sliceEndedAt = System.nanoTime();

    private volatile boolean over;

    LendingLoop(IoEventLoopGroup parent, Executor threads, IoHandlerFactory handlers) {
        super(parent, threads, handlers);
        // Netty's allocator keeps its caches for threads that are marked as an event loop's.
        this.threads = ThreadExecutorMap.apply(threads, this);
    }

    /** Runs the work on the loop's thread, after the I/O that is ready. Callers bound how much of it waits. */
    public void lend(Runnable work) {
        if (inEventLoop()) {
            borrowers.add(work);
        } else {
            execute(() -> borrowers.add(work));
        }
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Threads have no other equality.
    public boolean inEventLoop(Thread thread) {
        return driver.get() == thread;
    }

    @Override
    protected boolean hasTasks() {
        return super.hasTasks() || !borrowers.isEmpty();
    }

    @Override
    protected void run() {
        takeOver(requireNonNull(driver.get()));
        while (!over) {
            LockSupport.parkNanos(CHECK_NANOS);
            // The wait starts only now, because a collection that has paused all threads says nothing about the work.
            if (driver.get() instanceof Loan loan) {
                LockSupport.parkNanos(MAX_LOAN_NANOS);
                if (loan.equals(driver.get())) {
                    takeOver(loan);
                }
            }
        }
        // Netty cleans up on this thread.
        driver.set(Thread.currentThread());
    }

    /** The new thread ends the loan itself, so the lent one can still come back if no thread can be started. */
    private void takeOver(Object loan) {
        try {
            threads.execute(() -> {
                if (driver.compareAndSet(loan, Thread.currentThread())) {
                    drive();
                }
            });
        } catch (OutOfMemoryError e) {
            LOG.error("An event loop is held up, and no thread could be started for it: {}", e.getMessage());
        }
    }

    private void drive() {
        try {
            super.run();
        } catch (Replaced e) {
            return;
        } catch (RuntimeException | Error e) {
            LOG.error("An event loop has failed, and its sockets are no longer served", e);
        }
        over = true;
    }

    @Override
    protected int runIo() {
        int served = super.runIo();
        if (!borrowers.isEmpty()) {
            long began = System.nanoTime();
            // Busy sockets must not starve the borrowers, so these get as long as all else has had since their last
            // turn.
            long slice = Math.max(MIN_SLICE_NANOS, began - sliceEndedAt);
            do {
                runOnLoan(borrowers.remove());
            } while (!borrowers.isEmpty() && System.nanoTime() - began < slice);
            sliceEndedAt = System.nanoTime();
        }
        return served;
    }

    private void runOnLoan(Runnable work) {
        Loan loan = new Loan();
        driver.set(loan);
        try {
            work.run();
        } catch (RuntimeException | Error e) {
            LOG.error("Work that had borrowed an event loop's thread failed", e);
        }
        // An interrupt that was meant for the work would keep the selector from waiting.
        Thread.interrupted();
        if (!driver.compareAndSet(loan, Thread.currentThread())) {
            throw new Replaced();
        }
    }
}
