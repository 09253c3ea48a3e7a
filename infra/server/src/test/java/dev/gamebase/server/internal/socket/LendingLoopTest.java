package dev.gamebase.server.internal.socket;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class LendingLoopTest {
    private final EventLoopGroup group = EventLoops.lending("test", 1);
    private final LendingLoop loop = (LendingLoop) group.next();
    private final Semaphore release = new Semaphore(0, true);

    @AfterEach
    void stop() {
        release.release(1000);
        group.shutdownGracefully(0, 2, SECONDS).awaitUninterruptibly();
    }

    private <T> T onLoan(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, loop::lend).join();
    }

    @Test
    void workRunsOnTheLoopsThreadButOutsideTheLoop() {
        assertThat(onLoan(() -> loop.inEventLoop()).booleanValue()).isFalse();
        // A busy computer can hold up any loan until its thread is replaced, so one of several tries has to do.
        assertThat(Stream.generate(() -> loop.submit(Thread::currentThread)
                                .syncUninterruptibly()
                                .getNow()
                                .equals(onLoan(Thread::currentThread)))
                        .limit(20))
                .contains(true);
    }

    @Test
    void workThatWaitsForTheLoopGetsItsAnswer() {
        assertThat(onLoan(
                        () -> loop.submit(() -> "answer").syncUninterruptibly().getNow()))
                .isEqualTo("answer");
    }

    @Test
    void theLoopOutlivesItsThreadsAndNeverRunsOnTwo() {
        AtomicInteger inside = new AtomicInteger();
        List<Integer> order = new ArrayList<>();
        List<Thread> held = new CopyOnWriteArrayList<>();
        for (int i = 0; i < 2000; i++) {
            int task = i;
            loop.execute(() -> {
                order.add(inside.incrementAndGet() == 1 ? task : -1);
                Thread.onSpinWait();
                inside.decrementAndGet();
            });
            if (i % 200 == 0) {
                loop.lend(() -> {
                    held.add(Thread.currentThread());
                    release.acquireUninterruptibly();
                });
                await().pollDelay(Duration.ZERO)
                        .pollInterval(Duration.ofMillis(1))
                        .until(() -> held.size() > task / 200);
            } else if (i % 400 == 300) {
                release.release();
            }
        }

        assertThat(onLoan(() -> List.copyOf(order)))
                .isEqualTo(IntStream.range(0, 2000).boxed().toList());
        release.release(held.size());
        await().until(() -> held.stream().noneMatch(Thread::isAlive));
    }

    @Test
    void workThatThrowsOrInterruptsItsThreadLeavesTheLoopAlone() {
        loop.lend(() -> {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("The test throws this");
        });

        assertThat(onLoan(() -> Thread.currentThread().isInterrupted()).booleanValue())
                .isFalse();
    }

    @Test
    void workThatKeepsComingBackDoesNotStarveTimers() {
        loop.lend(new Runnable() {
            @Override
            public void run() {
                if (release.availablePermits() == 0) {
                    loop.lend(this);
                }
            }
        });

        assertThat(loop.schedule(() -> "fired", 5, TimeUnit.MILLISECONDS)
                        .syncUninterruptibly()
                        .getNow())
                .isEqualTo("fired");
    }

    @Test
    void theLoopGoesOnIfNoThreadCanBeStartedForIt() {
        AtomicInteger starts = new AtomicInteger();
        Executor twoThreads = task -> {
            if (starts.incrementAndGet() > 2) {
                throw new OutOfMemoryError("The test allows no further thread");
            }
            new Thread(task).start();
        };
        LendingLoop limited = new LendingLoop(null, twoThreads, NioIoHandler.newFactory());
        try {
            limited.lend(release::acquireUninterruptibly);
            await().until(() -> starts.get() > 2);
            release.release();

            assertThat(limited.submit(() -> "answer").syncUninterruptibly().getNow())
                    .isEqualTo("answer");
        } finally {
            limited.shutdownGracefully(0, 2, SECONDS).awaitUninterruptibly();
        }
    }

    @Test
    void itShutsDownWhileAThreadIsStillAway() {
        loop.lend(release::acquireUninterruptibly);
        await().until(release::hasQueuedThreads);

        assertThat(group.shutdownGracefully(0, 2, SECONDS).awaitUninterruptibly(30, SECONDS))
                .isTrue();
    }
}
