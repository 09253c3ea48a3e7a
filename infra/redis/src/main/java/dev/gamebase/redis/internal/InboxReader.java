package dev.gamebase.redis.internal;

import dev.gamebase.ports.internal.Leases;
import dev.gamebase.ports.internal.Leases.Entry;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.codec.StringCodec;
import io.lettuce.core.output.NestedMultiOutput;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.CommandType;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Waits for new events in one inbox with a blocking read. A failed read loses nothing, because every commit also reads
 * the inbox.
 */
final class InboxReader implements Leases.Reader {
    private static final long BLOCK_MILLIS = 5000;
    private static final Duration TIMEOUT = Duration.ofMillis(BLOCK_MILLIS + 2000);
    private static final Executor AFTER_A_FAULT = CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS);

    private final RedisConnection redis;
    private final String key;
    private @Nullable CompletableFuture<StatefulRedisConnection<String, String>> connection;
    private CompletableFuture<List<Entry>> read = CompletableFuture.completedFuture(List.of());

    InboxReader(RedisConnection redis, String key) {
        this.redis = redis;
        this.key = key;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Closing cannot fail.
    public synchronized CompletableFuture<List<Entry>> after(@Nullable Entry last) {
        if (connection == null || read.isCompletedExceptionally()) {
            connection = redis.connect(key);
        }
        CompletableFuture<StatefulRedisConnection<String, String>> used = connection;
        String id = last == null ? "0-0" : last.idMillis() + "-" + last.idSeq();
        CommandArgs<String, String> arguments = new CommandArgs<>(StringCodec.UTF8)
                .add("BLOCK")
                .add(BLOCK_MILLIS)
                .add("COUNT")
                .add(RedisLeases.BATCH)
                .add("STREAMS")
                .addKey(key)
                .add(id);
        read = redis.within(
                        used.thenCompose(open -> open.async()
                                .dispatch(CommandType.XREAD, new NestedMultiOutput<>(StringCodec.UTF8), arguments)),
                        TIMEOUT)
                .thenApply(InboxReader::entries);
        return read.exceptionallyCompose(failure -> {
            used.thenAccept(RedisConnector::close);
            return CompletableFuture.supplyAsync(List::of, AFTER_A_FAULT);
        });
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Closing cannot fail.
    public synchronized void close() {
        CompletableFuture<StatefulRedisConnection<String, String>> used = connection;
        if (used != null) {
            // Only closing ends a blocking read, and one that was left pending would be frozen with its Lambda.
            used.thenAccept(RedisConnector::close);
        }
    }

    /** Reads the reply of XREAD: a list of streams, each a key and its entries, which is empty after a timeout. */
    private static List<Entry> entries(List<Object> streams) {
        if (streams.isEmpty()) {
            return List.of();
        }
        ScriptReply stream = new ScriptReply(streams).nested();
        stream.text();
        return RedisLeases.entries(stream.nested());
    }
}
