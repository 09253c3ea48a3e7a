package dev.gamebase.redis.internal;

import dev.gamebase.ports.internal.Unavailable;
import dev.gamebase.ports.internal.settings.Setting;
import dev.gamebase.ports.internal.settings.Settings;
import dev.gamebase.redis.internal.RedisConnector.Line;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisNoScriptException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import io.lettuce.core.output.NestedMultiOutput;
import io.lettuce.core.protocol.CommandType;
import io.lettuce.core.pubsub.StatefulRedisPubSubConnection;
import io.netty.channel.EventLoopGroup;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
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

    /** Only a backstop: connecting has its own timeouts, and a cold JVM loads many classes on the way. */
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

    private static final int MAX_IDLE_LINES = 16;

    /** Commands that are safe to send twice. */
    @FunctionalInterface
    public interface Call<T> {
        CompletionStage<T> on(RedisClusterAsyncCommands<String, String> redis);
    }

    private final RedisURI uri;
    private final String clusterMode;
    private final String prefix;
    private final @Nullable EventLoopGroup loops;
    private final Deque<Line> idle = new ArrayDeque<>();
    private volatile @Nullable RedisConnector connector;
    private volatile @Nullable CompletableFuture<Line> shared;
    private CompletableFuture<?> lastSent = CompletableFuture.completedFuture("");
    private boolean closed;

    /** Takes {@code redis://} or, for TLS, {@code rediss://}, then {@code [[user]:password@]host[:port][/database]}. */
    public RedisConnection(String url, Settings settings) {
        this(url, settings, null);
    }

    /** Works on a socket server's threads, so that a frame passes between a socket and Redis without changing thread. */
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

    /** Returns a key in the slot of its tag. */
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

    /** As {@link #run}, without waiting. */
    CompletableFuture<List<Object>> start(Script script, List<String> keys, List<String> args) {
        return start(redis -> evaluate(redis, CommandType.EVALSHA, script.sha(), keys, args)
                .exceptionallyCompose(failure -> failure instanceof RedisNoScriptException
                        ? evaluate(redis, CommandType.EVAL, script.source(), keys, args)
                        : CompletableFuture.failedStage(failure)));
    }

    /** Waits for a command's reply, which is null where Redis's is. */
    public <T> T call(Call<T> call) {
        return Unavailable.await(start(call));
    }

    /** Sends a command once, without waiting. Commands keep their order while the connection stays up. */
    public <T> CompletableFuture<T> send(Call<T> call) {
        CompletableFuture<Line> line = line();
        CompletableFuture<CompletionStage<T>> issued;
        synchronized (this) {
            // Each waits for the one before, since a future that is still connecting runs its dependents last first.
            issued = lastSent.exceptionally(failed -> null)
                    .thenCompose(before -> line)
                    .thenApply(open -> call.on(open.commands()));
            lastSent = issued;
        }
        return watch(line, within(issued.thenCompose(reply -> reply), TIMEOUT.multipliedBy(2)));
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
        idle.forEach(Line::close);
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
    synchronized CompletableFuture<Line> borrow() {
        for (Line line = idle.poll(); line != null; line = idle.poll()) {
            if (line.connection().isOpen()) {
                return CompletableFuture.completedFuture(line);
            }
            line.close();
        }
        return connector().connect();
    }

    synchronized void giveBack(Line line) {
        if (idle.size() < MAX_IDLE_LINES && !closed) {
            idle.push(line);
        } else {
            line.close();
        }
    }

    private static CompletionStage<List<Object>> evaluate(
            RedisClusterAsyncCommands<String, String> redis,
            CommandType command,
            String script,
            List<String> keys,
            List<String> args) {
        List<String> all = new ArrayList<>(2 + keys.size() + args.size());
        all.add(script);
        all.add(Integer.toString(keys.size()));
        all.addAll(keys);
        all.addAll(args);
        return redis.dispatch(command, new NestedMultiOutput<>(Utf8.CODEC), new Arguments(keys.get(0), all));
    }

    private <T> CompletableFuture<T> start(Call<T> call) {
        return attempt(call)
                .exceptionallyCompose(first -> attempt(call)
                        .exceptionallyCompose(second -> CompletableFuture.failedFuture(unavailable(second))));
    }

    private <T> CompletableFuture<T> attempt(Call<T> call) {
        CompletableFuture<Line> line = line();
        return watch(line, line.thenCompose(open -> within(call.on(open.commands()), TIMEOUT)));
    }

    private <T> CompletableFuture<T> watch(CompletableFuture<Line> line, CompletableFuture<T> reply) {
        return reply.whenComplete((value, failure) -> {
            if (failure != null && needsNewLine(rootOf(failure))) {
                discard(line);
            }
        });
    }

    private CompletableFuture<Line> line() {
        CompletableFuture<Line> line = shared;
        return line != null && usable(line) ? line : reconnect();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It only closes a connection that opened too late.
    private synchronized CompletableFuture<Line> reconnect() {
        CompletableFuture<Line> line = shared;
        if (line != null && usable(line)) {
            return line;
        }
        reset();
        CompletableFuture<Line> opening = connector().connect();
        line = within(opening, CONNECT_TIMEOUT);
        line.whenComplete((open, failure) -> {
            if (failure != null) {
                opening.thenAccept(Line::close);
            }
        });
        shared = line;
        return line;
    }

    private static boolean usable(CompletableFuture<Line> line) {
        return !line.isDone()
                || (!line.isCompletedExceptionally() && line.join().connection().isOpen());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A connection that never opened needs no closing.
    private synchronized void discard(CompletableFuture<Line> line) {
        if (line == shared) {
            shared = null;
            // Not under this lock: closing fails the calls that wait, whose retries and callers take locks in turn.
            line.thenAcceptAsync(Line::close);
            // Whatever silenced this connection, such as a frozen process, has silenced the idle ones too.
            reset();
        }
    }

    /** An error reply shows that the connection works, unless it says that the server's role has changed. */
    private static boolean needsNewLine(Throwable failure) {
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
