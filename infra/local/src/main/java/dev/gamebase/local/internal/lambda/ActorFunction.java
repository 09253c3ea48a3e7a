package dev.gamebase.local.internal.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.engine.internal.RoomId;
import dev.gamebase.local.internal.fault.InjectedFaults;
import dev.gamebase.ports.internal.settings.Setting;
import dev.gamebase.ports.internal.settings.Settings;
import dev.gamebase.server.internal.process.UserError;
import dev.gamebase.server.internal.socket.ThreadPools;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The actor Lambda: runs invocations, enforces their deadline, and knows which room each one serves. */
public final class ActorFunction implements AutoCloseable {
    private final Deployment deployment;
    private final InjectedFaults faults;
    private final Duration lifetime;
    private final ScheduledExecutorService deadlines = ThreadPools.timer("gamebase-deadlines");
    private final Sandboxes sandboxes;
    private final ExecutorService pool;
    private final Queue<Invocation> running = new ConcurrentLinkedQueue<>();
    private final AtomicLong invocations = new AtomicLong();

    /** Runs actors in processes with that class path, or in threads if there is none. */
    public ActorFunction(
            Deployment deployment, Settings settings, InjectedFaults faults, @Nullable ActorClasspath classpath) {
        this.deployment = deployment;
        this.faults = faults;
        this.lifetime = Duration.ofSeconds(settings.number(Setting.LIFETIME_SECONDS));
        this.sandboxes = classpath == null
                ? new ThreadSandboxes(deployment, deadlines)
                : new ProcessSandboxes(classpath, settings, deployment::current);
        this.pool = ThreadPools.bounded("gamebase-actor", sandboxes.capacity(), 0);
    }

    /** Blocks until the next invocation of the alias can start without a cold start. */
    public void warm() {
        try {
            sandboxes.warm(deployment.current()).join();
        } catch (CompletionException e) {
            throw new UserError("An actor process did not start: " + e.getCause(), e);
        }
    }

    /** Starts an invocation, or throws {@link RejectedExecutionException} at the concurrency limit. */
    public CompletableFuture<InvocationResult> invoke(FunctionVersion version, byte[] event) {
        Invocation invocation = new Invocation(roomOf(event));
        running.add(invocation);
        version.running().incrementAndGet();
        Consumer<InvocationResult> finish = result -> {
            running.remove(invocation);
            version.running().decrementAndGet();
            invocation.result().complete(result);
        };
        InvocationResult notRun = InvocationResult.error("Runtime.Unknown", "The invocation did not run");
        try {
            pool.execute(() -> {
                InvocationResult result = notRun;
                try {
                    result = invocation.run(() -> sandboxes.run(version, event, lifetime, invocation));
                } finally {
                    finish.accept(result);
                }
            });
        } catch (RejectedExecutionException e) {
            finish.accept(notRun);
            throw e;
        }
        invocations.incrementAndGet();
        return invocation.result();
    }

    /** Invokes the function asynchronously. An injected fault may drop the event or deliver it twice. */
    @SuppressWarnings("FutureReturnValueIgnored") // A failure is logged where it happens.
    void deliver(FunctionVersion version, byte[] event) {
        for (int copies = faults.nextWakeCopies(); copies > 0; copies--) {
            invoke(version, event);
        }
    }

    private static String roomOf(byte[] event) {
        JsonNode parsed = Json.read(new String(event, UTF_8).replace("\uFEFF", ""));
        JsonNode timer = parsed.path("Records").path(0).path("body");
        JsonNode wake = timer.isTextual() ? Json.read(timer.asText()) : parsed;
        return wake.path("wake").asText(wake.path("gameId").asText());
    }

    /**
     * Kills every invocation for the room. The future completes when they have ended, with false if there were none.
     */
    public CompletableFuture<Boolean> kill(RoomId room) {
        List<Invocation> targets = of(room).toList();
        targets.forEach(Invocation::kill);
        return CompletableFuture.allOf(targets.stream().map(Invocation::result).toArray(CompletableFuture<?>[]::new))
                .thenApply(ended -> !targets.isEmpty());
    }

    /** Returns the process of the room's oldest invocation. A newer one is a successor that is still warming up. */
    public OptionalLong pid(RoomId room) {
        return of(room).mapToLong(Invocation::pid).filter(pid -> pid != 0).findFirst();
    }

    public int running(RoomId room) {
        return (int) of(room).count();
    }

    /** Returns how many invocations have started. */
    public long invocations() {
        return invocations.get();
    }

    private Stream<Invocation> of(RoomId room) {
        String key = room.key();
        return running.stream().filter(invocation -> invocation.room().equals(key));
    }

    /** Stops taking invocations, and tells the running ones to checkpoint their rooms. */
    @Override
    public void close() {
        pool.shutdown();
        sandboxes.stop();
        ThreadPools.drain(pool, Duration.ofSeconds(5));
        deadlines.shutdownNow();
    }
}
