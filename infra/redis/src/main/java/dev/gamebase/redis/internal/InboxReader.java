package dev.gamebase.redis.internal;

import dev.gamebase.ports.internal.Leases;
import dev.gamebase.ports.internal.Leases.Entry;
import dev.gamebase.redis.internal.RedisConnector.Line;
import io.lettuce.core.output.NestedMultiOutput;
import io.lettuce.core.protocol.CommandType;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A blocking read of one inbox. It only shortens the wait: every commit reads the inbox too. */
final class InboxReader implements Leases.Reader {
    private static final long BLOCK_MILLIS = 5000;
    private static final String BLOCK = Long.toString(BLOCK_MILLIS);
    private static final String COUNT = Integer.toString(RedisLeases.BATCH);
    private static final Duration TIMEOUT = Duration.ofMillis(BLOCK_MILLIS + 2000);
    private static final Executor AFTER_A_FAULT = CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS);

    private final RedisConnection link;
    private final String key;
    private @Nullable CompletableFuture<Line> line;
    private CompletableFuture<List<Entry>> read = CompletableFuture.completedFuture(List.of());

    InboxReader(RedisConnection link, String key) {
        this.link = link;
        this.key = key;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Closing cannot fail.
    public synchronized CompletableFuture<List<Entry>> after(@Nullable Entry last) {
        if (line == null || read.isCompletedExceptionally()) {
            line = link.borrow();
        }
        CompletableFuture<Line> used = line;
        String id = last == null ? "0-0" : last.idMillis() + "-" + last.idSeq();
        Arguments arguments = new Arguments(key, List.of("BLOCK", BLOCK, "COUNT", COUNT, "STREAMS", key, id));
        read = link.within(
                        used.thenCompose(open -> open.commands()
                                .dispatch(CommandType.XREAD, new NestedMultiOutput<>(Utf8.CODEC), arguments)),
                        TIMEOUT)
                .thenApply(InboxReader::entries);
        return read.exceptionallyCompose(failure -> {
            used.thenAccept(Line::close);
            return CompletableFuture.supplyAsync(List::of, AFTER_A_FAULT);
        });
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A read that fails closes its connection itself.
    public synchronized void close() {
        CompletableFuture<Line> used = line;
        if (used != null) {
            // A read cannot be cancelled, so the connection is free only once it has returned.
            read.thenRun(() -> link.giveBack(used.join()));
        }
    }

    /** The reply lists streams, each a key and its entries. After the timeout it lists none. */
    private static List<Entry> entries(List<Object> streams) {
        if (streams.isEmpty()) {
            return List.of();
        }
        ScriptReply stream = new ScriptReply(streams).row();
        stream.text();
        return RedisLeases.entries(stream.row());
    }
}
