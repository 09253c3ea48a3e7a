package dev.gamebase.load.internal;

import dev.gamebase.server.internal.socket.EventLoops;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** One run. Inputs go out on a fixed schedule whatever the server does, and all sockets share one thread. */
public final class LoadRun implements AutoCloseable {
    private static final int ROOMS_OPENED_AT_ONCE = 4;
    private static final long SECOND = 1_000_000_000;
    /** Shorter pauses would gain little precision, and take processor time from a server on the same machine. */
    private static final long SHORTEST_PAUSE_NANOS = 150_000;
    /** A generator that is behind stops sending after this many inputs, so that it still reads its sockets. */
    private static final int MOST_INPUTS_AT_ONCE = 256;

    private final EventLoopGroup group = EventLoops.create("load", 1);
    private final EventLoop loop = group.next();
    private final LoadPlan plan;
    private final LoadCounters counters;
    private final LoadPlayer[] players;
    private final AtomicBoolean sendQueued = new AtomicBoolean();
    private final long createdAt = System.nanoTime();
    private volatile long nextSlot;
    private volatile long endSlot;

    private LoadRun(LoadPlan plan) {
        this.plan = plan;
        counters = new LoadCounters(plan);
        players = new LoadPlayer[plan.connections()];
        endSlot = counters.slots();
    }

    /** Opens the rooms, and returns when all their players are connected and may play. */
    public static LoadRun open(LoadPlan plan, LoadTarget target) throws IOException, InterruptedException {
        LoadRun run = new LoadRun(plan);
        ExecutorService openers = Executors.newFixedThreadPool(ROOMS_OPENED_AT_ONCE);
        try {
            run.fill(target, openers);
            return run;
        } catch (ExecutionException e) {
            run.close();
            Throwable cause = e;
            while (cause instanceof ExecutionException && cause.getCause() != null) {
                cause = cause.getCause();
            }
            throw new IOException(Objects.requireNonNullElse(cause.getMessage(), cause.toString()), cause);
        } catch (TimeoutException e) {
            run.close();
            throw new IOException(
                    "The rooms were not all running after " + plan.setUp().toSeconds() + " s", e);
        } catch (InterruptedException e) {
            run.close();
            throw e;
        } finally {
            openers.shutdownNow();
        }
    }

    /** Plays to the end of the plan, or until {@link #stop}, with a line of progress each second. */
    public LoadResult play(Consumer<String> progress) throws InterruptedException {
        long start = System.nanoTime();
        long cpuBefore = cpuNanos();
        onLoop(() -> {
            counters.begin(start);
            return start;
        });
        long nextReport = start + SECOND;
        while (nextSlot < endSlot) {
            if (sendQueued.compareAndSet(false, true)) {
                loop.execute(this::sendDue);
            }
            long now = System.nanoTime();
            if (now >= nextReport) {
                long second = (nextReport - start) / SECOND;
                loop.execute(() -> progress.accept(progressLine(second)));
                nextReport += SECOND;
            }
            // The event loop's timers are precise only to a millisecond, and that error would count as the server's
            // latency.
            LockSupport.parkNanos(Math.max(SHORTEST_PAUSE_NANOS, Math.min(firstSlotAfter(now), nextReport) - now));
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
        }
        double cpuShare = (cpuNanos() - cpuBefore) / (double) (System.nanoTime() - start);
        long deadline = System.nanoTime() + plan.drain().toNanos();
        while (!onLoop(counters::isSettled) && System.nanoTime() < deadline) {
            Thread.sleep(10);
        }
        LoadResult result = onLoop(() -> counters.result(Duration.ofNanos(System.nanoTime() - start), cpuShare));
        finishRooms();
        return result;
    }

    /** Sends no more inputs, so that {@link #play} goes on to its result. */
    public void stop() {
        endSlot = 0;
    }

    /** Returns the longest latency since the last call. */
    public Duration takeWorst() {
        return onLoop(() -> {
            Duration worst = Duration.ofNanos(counters.worstNanos);
            counters.worstNanos = 0;
            return worst;
        });
    }

    /** Returns how many inputs have been sent. */
    public long sent() {
        return onLoop(() -> counters.inputs);
    }

    /** Returns how many inputs are known to have had their effect. */
    public long confirmed() {
        return onLoop(() -> counters.confirmed);
    }

    @Override
    public void close() {
        group.shutdownGracefully(0, 2, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The periodic task ends with the event loop.
    private void fill(LoadTarget target, ExecutorService openers)
            throws InterruptedException, ExecutionException, TimeoutException {
        SocketOpener opener = new SocketOpener(group);
        loop.scheduleWithFixedDelay(this::tend, 100, 100, TimeUnit.MILLISECONDS);
        List<Future<?>> rooms = new ArrayList<>();
        for (int i = 0; i < plan.rooms(); i++) {
            int room = i;
            rooms.add(openers.submit(() -> {
                List<LoadPlayer> opened = target.openRoom(room, plan, counters);
                for (LoadPlayer player : opened) {
                    loop.execute(() -> players[player.index] = player);
                    opener.connect(player);
                }
                for (LoadPlayer player : opened) {
                    player.playing.get();
                }
                return room;
            }));
        }
        long deadline = createdAt + plan.setUp().toNanos();
        for (Future<?> room : rooms) {
            room.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        }
    }

    private long firstSlotAfter(long now) {
        long slot = nextSlot;
        for (int i = 0; i < MOST_INPUTS_AT_ONCE && counters.slotTime(slot) <= now; i++) {
            slot++;
        }
        return counters.slotTime(slot);
    }

    private void sendDue() {
        sendQueued.set(false);
        long now = System.nanoTime();
        long slot = nextSlot;
        long limit = Math.min(endSlot, slot + MOST_INPUTS_AT_ONCE);
        for (; slot < limit && counters.slotTime(slot) <= now; slot++) {
            if (counters.isMeasured(counters.slotTime(slot))) {
                counters.sendLateness.recordValue((now - counters.slotTime(slot)) / 1000);
            }
            try {
                players[(int) (slot % players.length)].play((int) (slot / players.length), now);
            } catch (RuntimeException e) {
                counters.error("bot: " + e.getClass().getSimpleName());
            }
        }
        nextSlot = slot;
    }

    private void tend() {
        long now = System.nanoTime();
        for (LoadPlayer player : players) {
            if (player != null) {
                player.tend(now);
            }
        }
    }

    /** Ends the matches, because an abandoned one would keep its actor running, and billed, until its time ran out. */
    private void finishRooms() throws InterruptedException {
        List<LoadPlayer> ending = onLoop(() -> Arrays.stream(players, 0, plan.rooms())
                .filter(first -> first.finish(System.nanoTime()))
                .toList());
        long deadline = System.nanoTime() + plan.drain().toNanos();
        while (!onLoop(() -> ending.stream().allMatch(LoadPlayer::hasEnded)) && System.nanoTime() < deadline) {
            Thread.sleep(10);
        }
    }

    private String progressLine(long second) {
        String line = String.format(
                Locale.ROOT,
                "%4d s  %,d sent  %,d unanswered  p50 %.2f ms  p99 %.2f ms",
                second,
                counters.inputs,
                counters.inputs - counters.confirmed,
                counters.recent.getValueAtPercentile(50) / 1000.0,
                counters.recent.getValueAtPercentile(99) / 1000.0);
        counters.recent.reset();
        return line;
    }

    private long cpuNanos() {
        var threads = ManagementFactory.getThreadMXBean();
        return threads.getCurrentThreadCpuTime() + onLoop(threads::getCurrentThreadCpuTime);
    }

    private <T> T onLoop(Callable<T> task) {
        return loop.submit(task).syncUninterruptibly().getNow();
    }
}
