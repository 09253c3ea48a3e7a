package dev.gamebase.redis.internal;

import dev.gamebase.ports.internal.Unavailable;
import dev.gamebase.ports.internal.settings.Setting;
import dev.gamebase.ports.internal.settings.Settings;
import dev.gamebase.redis.internal.RedisConnector.Handle;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisNoScriptException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import io.lettuce.core.codec.StringCodec;
import io.lettuce.core.output.NestedMultiOutput;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.CommandType;
import io.lettuce.core.pubsub.StatefulRedisPubSubConnection;
import io.netty.channel.EventLoopGroup;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A process's connection to Redis, shared by its threads. A call that fails or takes over a second is tried once more
 * on a new connection, and then throws {@link Unavailable}.
 */
public final class RedisConnection implements AutoCloseable {
    static final Duration TIMEOUT = Duration.ofSeconds(1);

    /** This is generous, because each step of connecting has its own timeout and a cold JVM loads many classes. */
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

    private static final int MAX_IDLE_CONNECTIONS = 16;

    /** Commands that are safe to send twice. */
    @FunctionalInterface
    public interface Call<T> {
        CompletionStage<T> on(RedisClusterAsyncCommands<String, String> redis);
    }

    private final RedisURI uri;
    private final String clusterMode;
    private final String prefix;
    private final @Nullable EventLoopGroup loops;
    private final Deque<Handle> idle = new ArrayDeque<>();
    private volatile @Nullable RedisConnector connector;
    private volatile @Nullable CompletableFuture<Handle> shared;
    private CompletableFuture<?> lastSent = CompletableFuture.completedFuture("");
    private boolean closed;

    /** Takes {@code redis://} or, for TLS, {@code rediss://}, then {@code [[user]:password@]host[:port][/database]}. */
    public RedisConnection(String url, Settings settings) {
        this(url, settings, null);
    }

    /** Uses a socket server's event loops, so that a frame passes between a socket and Redis on one thread. */
    public RedisConnection(String url, Settings settings, @Nullable EventLoopGroup loops) {
        this.loops = loops;
        try {
            uri = RedisURI.create(url.strip());
        } catch (IllegalArgumentException e) {
            // The cause would repeat the URL, password and all.
            throw new IllegalArgumentException(
                    "The Redis URL must look like redis://host:6379 or rediss://user:password@host:6379");
        }
        uri.setTimeout(TIMEOUT);
        clusterMode = settings.text(Setting.REDIS_CLUSTER);
        prefix = settings.text(Setting.REDIS_KEY_PREFIX);
    }

    /** Returns the full name of a key. Keys with the same tag share a cluster slot. */
    public String key(String tag, String name) {
        return prefix + "{" + tag + "}:" + name;
    }

    public void ping() {
        call(RedisClusterAsyncCommands::ping);
    }

    /** Runs a script that returns a table, of numbers (as Long), strings and further tables. */
    public List<Object> run(Script script, List<String> keys, List<String> args) {
        return Unavailable.await(start(script, keys, args));
    }

    /** Starts a script as {@link #run} does, without waiting for the reply. */
    CompletableFuture<List<Object>> start(Script script, List<String> keys, List<String> args) {
        return start(redis -> evaluate(redis, CommandType.EVALSHA, script.sha(), keys, args)
                .exceptionallyCompose(failure -> failure instanceof RedisNoScriptException
                        ? evaluate(redis, CommandType.EVAL, script.source(), keys, args)
                        : CompletableFuture.failedStage(failure)));
    }

    /** Waits for a command's reply. Redis's nil becomes null. */
    public <T> T call(Call<T> call) {
        return Unavailable.await(start(call));
    }

    /** Sends a command once, without waiting. Commands keep their order while the connection stays up. */
    public <T> CompletableFuture<T> send(Call<T> call) {
        CompletableFuture<Handle> handle = sharedHandle();
        CompletableFuture<CompletionStage<T>> issued;
        synchronized (this) {
            // Commands are chained to keep their order: a future runs the actions that wait for it in reverse.
            issued = lastSent.exceptionally(failed -> null)
                    .thenCompose(before -> handle)
                    .thenApply(open -> call.on(open.commands()));
            lastSent = issued;
        }
        return discardOnFailure(handle, within(issued.thenCompose(reply -> reply), TIMEOUT.multipliedBy(2)));
    }

    /** Opens a connection for subscriptions. It does not reconnect: when it is no longer open, open another. */
    public StatefulRedisPubSubConnection<String, String> openPubSub() {
        return Unavailable.await(within(connector().connectPubSub(), CONNECT_TIMEOUT)
                .exceptionallyCompose(failure -> CompletableFuture.failedFuture(unavailable(failure))));
    }

    /** Closes the connections; the next call opens a new one. */
    public synchronized void reset() {
        if (shared != null) {
            discard(shared);
        }
        idle.forEach(Handle::close);
        idle.clear();
    }

    @Override
    public void close() {
        RedisConnector open;
        synchronized (this) {
            closed = true;
            shared = null;
            open = connector;
            connector = null;
        }
        if (open != null) {
            open.close();
        }
    }

    /** Returns whether Redis is known not to be a cluster. */
    boolean isStandalone() {
        return connector().isStandalone();
    }

    <T> CompletableFuture<T> within(CompletionStage<T> answer, Duration timeout) {
        return connector().within(answer, timeout);
    }

    /** Lends a connection for blocking commands. */
    synchronized CompletableFuture<Handle> borrow() {
        for (Handle handle = idle.poll(); handle != null; handle = idle.poll()) {
            if (handle.connection().isOpen()) {
                return CompletableFuture.completedFuture(handle);
            }
            handle.close();
        }
        return connector().connect();
    }

    synchronized void giveBack(Handle handle) {
        if (idle.size() < MAX_IDLE_CONNECTIONS && !closed) {
            idle.push(handle);
        } else {
            handle.close();
        }
    }

    private static CompletionStage<List<Object>> evaluate(
            RedisClusterAsyncCommands<String, String> redis,
            CommandType command,
            String script,
            List<String> keys,
            List<String> args) {
        CommandArgs<String, String> arguments = new CommandArgs<>(StringCodec.UTF8)
                .addValue(script)
                .add(keys.size())
                .addKeys(keys)
                .addValues(args);
        return redis.dispatch(command, new NestedMultiOutput<>(StringCodec.UTF8), arguments);
    }

    private <T> CompletableFuture<T> start(Call<T> call) {
        return attempt(call)
                .exceptionallyCompose(first -> attempt(call)
                        .exceptionallyCompose(second -> CompletableFuture.failedFuture(unavailable(second))));
    }

    private <T> CompletableFuture<T> attempt(Call<T> call) {
        CompletableFuture<Handle> handle = sharedHandle();
        return discardOnFailure(handle, handle.thenCompose(open -> within(call.on(open.commands()), TIMEOUT)));
    }

    private <T> CompletableFuture<T> discardOnFailure(CompletableFuture<Handle> handle, CompletableFuture<T> reply) {
        return reply.whenComplete((value, failure) -> {
            if (failure != null && needsReconnect(rootOf(failure))) {
                discard(handle);
            }
        });
    }

    private CompletableFuture<Handle> sharedHandle() {
        CompletableFuture<Handle> handle = shared;
        return handle != null && usable(handle) ? handle : reconnect();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It only closes a connection that opened too late.
    private synchronized CompletableFuture<Handle> reconnect() {
        CompletableFuture<Handle> handle = shared;
        if (handle != null && usable(handle)) {
            return handle;
        }
        reset();
        CompletableFuture<Handle> opening = connector().connect();
        handle = within(opening, CONNECT_TIMEOUT);
        handle.whenComplete((open, failure) -> {
            if (failure != null) {
                opening.thenAccept(Handle::close);
            }
        });
        shared = handle;
        return handle;
    }

    private static boolean usable(CompletableFuture<Handle> handle) {
        return !handle.isDone()
                || (!handle.isCompletedExceptionally()
                        && handle.join().connection().isOpen());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A connection that never opened needs no closing.
    private synchronized void discard(CompletableFuture<Handle> handle) {
        if (handle == shared) {
            shared = null;
            // The close runs outside this lock, because it fails the waiting calls, whose callbacks take other locks.
            handle.thenAcceptAsync(Handle::close);
            // Whatever silenced this connection, such as a frozen process, has silenced the idle ones too.
            reset();
        }
    }

    /** An error reply shows that the connection works, unless it says that the server's role has changed. */
    private static boolean needsReconnect(Throwable failure) {
        return !(failure instanceof RedisCommandExecutionException)
                || String.valueOf(failure.getMessage()).matches("(?s).*\\b(READONLY|CLUSTERDOWN|MOVED)\\b.*");
    }

    private RedisConnector connector() {
        RedisConnector open = connector;
        return open != null ? open : newConnector();
    }

    private synchronized RedisConnector newConnector() {
        if (closed) {
            throw new Unavailable("The connection to Redis has been closed", null);
        }
        if (connector == null) {
            connector = new RedisConnector(uri, clusterMode, loops);
        }
        return connector;
    }

    private static Throwable rootOf(Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        return cause;
    }

    private Unavailable unavailable(Throwable failure) {
        Throwable cause = rootOf(failure);
        String why = cause instanceof TimeoutException ? "no answer in time" : String.valueOf(cause.getMessage());
        return new Unavailable("Redis at " + uri.getHost() + ":" + uri.getPort() + " is unavailable: " + why, failure);
    }
}
