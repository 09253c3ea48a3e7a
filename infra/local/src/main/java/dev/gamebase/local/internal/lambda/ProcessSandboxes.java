package dev.gamebase.local.internal.lambda;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.gamebase.handlers.ActorHandler;
import dev.gamebase.ports.internal.settings.Settings;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs each actor in a JVM of its own. A process serves one invocation after another, and one spare is kept warm. */
final class ProcessSandboxes implements Sandboxes {
    private static final Logger LOG = LoggerFactory.getLogger(ProcessSandboxes.class);
    private static final int MAX_IDLE = 4;
    private static final int INIT_SECONDS = 60;

    private record Sandbox(String version, LambdaProcess process) {}

    private final ActorClasspath classpath;
    private final Map<String, String> environment;
    private final Supplier<FunctionVersion> current;
    private final Set<LambdaProcess> all = new HashSet<>();
    /** The most recently used process comes first, because it has compiled the most code. */
    private final Deque<Sandbox> idle = new ArrayDeque<>();

    private boolean stopped;

    ProcessSandboxes(ActorClasspath classpath, Settings settings, Supplier<FunctionVersion> current) {
        this.classpath = classpath;
        this.environment = settings.toEnvironment();
        this.current = current;
    }

    @Override
    public int capacity() {
        return 64;
    }

    @Override
    public InvocationResult run(FunctionVersion version, byte[] event, Duration timeout, Invocation invocation) {
        Sandbox sandbox;
        try {
            sandbox = take(version);
        } catch (IOException e) {
            LOG.error("Cannot start an actor process: {}", e.getMessage());
            return InvocationResult.error("Runtime.InitError", String.valueOf(e.getMessage()));
        }
        LambdaProcess process = sandbox.process();
        invocation.runsIn(process.pid());
        try {
            process.ready().get(INIT_SECONDS, SECONDS);
            CompletableFuture<InvocationResult> running = process.invoke(event, timeout);
            warm(current.get()).exceptionally(failure -> null).getNow(null);
            InvocationResult result = running.get();
            if (result.failed() && !isStopped()) {
                LOG.warn("The actor of {} failed: {}", invocation.room(), result.payload());
            }
            returnToIdle(sandbox);
            return result;
        } catch (InterruptedException | ExecutionException | TimeoutException e) {
            process.kill();
            process.close();
            if (!(e instanceof InterruptedException) && !isStopped()) {
                LOG.error("An actor process did not start: {}", e.toString());
            }
            return InvocationResult.error("Runtime.ExitError", "The process was killed");
        }
    }

    @Override
    public synchronized CompletableFuture<Void> warm(FunctionVersion version) {
        try {
            Optional<Sandbox> waiting = idle(version);
            Sandbox spare = waiting.isPresent() ? waiting.get() : start(version);
            if (waiting.isEmpty()) {
                trim();
                idle.addLast(spare);
            }
            return spare.process().ready().copy().orTimeout(INIT_SECONDS, SECONDS);
        } catch (IOException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private synchronized Sandbox take(FunctionVersion version) throws IOException {
        Optional<Sandbox> warm = idle(version);
        warm.ifPresent(idle::remove);
        return warm.isPresent() ? warm.get() : start(version);
    }

    private Optional<Sandbox> idle(FunctionVersion version) {
        idle.removeIf(sandbox -> !sandbox.process().isAlive());
        return idle.stream()
                .filter(sandbox -> sandbox.version().equals(version.version()))
                .findFirst();
    }

    private Sandbox start(FunctionVersion version) throws IOException {
        if (stopped) {
            throw new IOException("The stack is stopping");
        }
        all.removeIf(process -> !process.isAlive());
        LambdaProcess process = LambdaProcess.start(
                classpath.of(version.code()),
                ActorHandler.class.getName(),
                version.version(),
                environment,
                System.err::println);
        all.add(process);
        return new Sandbox(version.version(), process);
    }

    private synchronized void returnToIdle(Sandbox sandbox) {
        if (sandbox.process().isAlive()) {
            trim();
            idle.addFirst(sandbox);
        }
    }

    /** Kills an idle process if the limit has been reached, preferring one that runs an old version. */
    private void trim() {
        if (idle.size() >= MAX_IDLE) {
            Sandbox surplus = idle.stream()
                    .filter(sandbox -> !sandbox.version().equals(current.get().version()))
                    .findFirst()
                    .orElse(idle.getLast());
            idle.remove(surplus);
            surplus.process().kill();
        }
    }

    private synchronized boolean isStopped() {
        return stopped;
    }

    @Override
    public void stop() {
        List<LambdaProcess> processes;
        synchronized (this) {
            stopped = true;
            idle.forEach(sandbox -> sandbox.process().kill());
            processes = List.copyOf(all);
        }
        // The actor handler checkpoints in a shutdown hook.
        processes.forEach(LambdaProcess::terminate);
        processes.forEach(LambdaProcess::close);
    }
}
