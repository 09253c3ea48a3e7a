package dev.gamebase.server.internal.gateway;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.gamebase.routes.internal.SocketRoutes;
import dev.gamebase.server.internal.socket.SocketConnection;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One connection's inbound frames, served in order and one at a time. Each begins on the thread that is at hand, and
 * only what has to block goes to the pool that all connections share.
 */
final class InboundQueue {
    private static final Logger LOG = LoggerFactory.getLogger(InboundQueue.class);

    /** Reading pauses at either bound. What the last read had fetched already is still taken. */
    private static final int MAX_FRAMES = 256;

    private static final int MAX_CHARS = 256 * 1024;

    private final SocketConnection connection;
    private final boolean joins;
    private final Executor pool;
    private final Semaphore trips;
    private final Supplier<SocketRoutes> routes;
    private final Deque<String> frames = new ArrayDeque<>(4);
    private int chars;
    private boolean serving;
    private boolean paused;
    private boolean ended;
    private @Nullable Runnable last;

    /**
     * Creates an empty mailbox.
     *
     * @param joins for reliable mode: frames that had to wait are served together, in one trip to Redis
     * @param trips bounds the frames of all connections that are under way outside the pool
     */
    InboundQueue(
            SocketConnection connection, boolean joins, Executor pool, Semaphore trips, Supplier<SocketRoutes> routes) {
        this.trips = trips;
        this.connection = connection;
        this.joins = joins;
        this.pool = pool;
        this.routes = routes;
    }

    void add(String frame) {
        synchronized (this) {
            if (ended) {
                return;
            }
            frames.add(frame);
            chars += frame.length();
            if (!paused && (frames.size() >= MAX_FRAMES || chars >= MAX_CHARS)) {
                paused = true;
                connection.pauseReading(true);
            }
        }
        next().run();
    }

    /** Takes no more frames, and runs the action after those that wait. Only the first call counts. */
    void end(Runnable action) {
        synchronized (this) {
            if (ended) {
                return;
            }
            ended = true;
            last = action;
        }
        next().run();
    }

    /** Takes the next piece of work, unless one is under way. It does not block, and is run outside the lock. */
    private synchronized Runnable next() {
        if (serving || (frames.isEmpty() && last == null)) {
            return () -> {};
        }
        serving = true;
        if (frames.isEmpty()) {
            Runnable action = requireNonNull(last);
            last = null;
            return () -> finishOnPool(action);
        }
        List<String> taken = FrameBatcher.take(frames, joins);
        for (String frame : taken) {
            chars -= frame.length();
        }
        if (paused && frames.size() < MAX_FRAMES / 2 && chars < MAX_CHARS / 2) {
            paused = false;
            connection.pauseReading(false);
        }
        return () -> serve(FrameBatcher.join(taken));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Every outcome ends in served().
    private void serve(List<String> batch) {
        if (batch.size() > 1 || !trips.tryAcquire()) {
            finishOnPool(() -> batch.forEach(frame -> routes.get().message(connection.id(), frame)));
            return;
        }
        completedFuture(batch.get(0))
                .thenCompose(frame -> routes.get().begin(connection.id(), frame))
                .whenComplete((rest, failure) -> {
                    trips.release();
                    if (failure != null) {
                        finishOnPool(() -> failed(failure));
                    } else {
                        rest.ifPresentOrElse(this::finishOnPool, this::served);
                    }
                });
    }

    /** The next frame goes to the back of the pool's queue again, so that a flood from one client starves no other. */
    private void finishOnPool(Runnable work) {
        try {
            pool.execute(() -> {
                try {
                    work.run();
                } catch (RuntimeException e) {
                    failed(e);
                } finally {
                    served();
                }
            });
        } catch (RejectedExecutionException stopped) {
            LOG.debug("The gateway stopped before it had served connection {}", connection.id());
        }
    }

    private void failed(Throwable failure) {
        LOG.error("A route failed for connection {}", connection.id(), failure);
    }

    private void served() {
        synchronized (this) {
            serving = false;
        }
        next().run();
    }
}
