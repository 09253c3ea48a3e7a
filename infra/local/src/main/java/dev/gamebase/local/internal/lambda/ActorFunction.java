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
import java.nio.file.Path;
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

    private ActorFunction(
            Deployment deployment, Settings settings, InjectedFaults faults, @Nullable ActorClasspath classpath) {
        this.deployment = deployment;
        this.faults = faults;
        this.lifetime = Duration.ofSeconds(settings.number(Setting.LIFETIME_SECONDS));
        this.sandboxes = classpath == null
                ? new ThreadSandboxes(deployment, deadlines)
                : new ProcessSandboxes(classpath, settings, deployment::current);
        this.pool = ThreadPools.bounded("gamebase-actor", sandboxes.capacity(), 0);
    }

    public static ActorFunction inThreads(Deployment deployment, Settings settings, InjectedFaults faults) {
        return new ActorFunction(deployment, settings, faults, null);
    }

    public static ActorFunction inProcesses(
            Deployment deployment,
            Settings settings,
            InjectedFaults faults,
            @Nullable Path deploymentJar,
            Path scratch) {
        if (!RuntimeClient.isSupported()) {
            throw new UserError("--processes needs Linux, because AWS's runtime interface client runs nowhere else");
        }
        return new ActorFunction(deployment, settings, faults, new ActorClasspath(deploymentJar, scratch));
    }

    /** Returns once an invocation of the alias would start warm. */
    public void warm() {
        try {
            sandboxes.warm(deployment.current()).join();
        } catch (CompletionException e) {
            throw new UserError("An actor process did not start: " + e.getCause(), e);
        }
    }

    /** Starts an invocation, or throws {@link RejectedExecutionException} when as many run as can. */
    public CompletableFuture<InvocationResult> invoke(FunctionVersion release, byte[] event) {
        Invocation invocation = new Invocation(roomOf(event));
        running.add(invocation);
        release.running().incrementAndGet();
        Consumer<InvocationResult> finish = outcome -> {
            running.remove(invocation);
            release.running().decrementAndGet();
            invocation.outcome().complete(outcome);
        };
        InvocationResult notRun = InvocationResult.error("Runtime.Unknown", "The invocation did not run");
        try {
            pool.execute(() -> {
                InvocationResult outcome = notRun;
                try {
                    outcome = invocation.run(() -> sandboxes.run(release, event, lifetime, invocation));
                } finally {
                    finish.accept(outcome);
                }
            });
        } catch (RejectedExecutionException e) {
            finish.accept(notRun);
            throw e;
        }
        invocations.incrementAndGet();
        return invocation.outcome();
    }

    /** Delivers an event that nobody waits for, which may be dropped or doubled on the way. */
    @SuppressWarnings("FutureReturnValueIgnored") // A failure is logged where it happens.
    void deliver(FunctionVersion release, byte[] event) {
        for (int copies = faults.nextWakeCopies(); copies > 0; copies--) {
            invoke(release, event);
        }
    }

    private static String roomOf(byte[] event) {
        JsonNode parsed = Json.read(new String(event, UTF_8).replace("\uFEFF", ""));
        JsonNode timer = parsed.path("Records").path(0).path("body");
        JsonNode wake = timer.isTextual() ? Json.read(timer.asText()) : parsed;
        return wake.path("wake").asText(wake.path("gameId").asText());
    }

    /** Kills every invocation for the room. Completes when they have ended, with whether there was one. */
    public CompletableFuture<Boolean> kill(RoomId room) {
        List<Invocation> victims = of(room).toList();
        victims.forEach(Invocation::kill);
        return CompletableFuture.allOf(victims.stream().map(Invocation::outcome).toArray(CompletableFuture<?>[]::new))
                .thenApply(ended -> !victims.isEmpty());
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

    /** Takes no more invocations, and has the running ones checkpoint their rooms. */
    @Override
    public void close() {
        pool.shutdown();
        sandboxes.stop();
        ThreadPools.drain(pool, Duration.ofSeconds(5));
        deadlines.shutdownNow();
    }
}
