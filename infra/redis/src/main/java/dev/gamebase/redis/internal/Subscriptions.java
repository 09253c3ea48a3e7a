package dev.gamebase.redis.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.gamebase.ports.internal.Unavailable;
import io.lettuce.core.RedisChannelHandler;
import io.lettuce.core.RedisConnectionStateListener;
import io.lettuce.core.pubsub.RedisPubSubAdapter;
import io.lettuce.core.pubsub.StatefulRedisPubSubConnection;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The channels that one gateway listens to, on one connection that is replaced when it breaks or falls silent. */
@SuppressWarnings("FutureReturnValueIgnored") // What fails unseen, the watchdog's next ping finds.
public final class Subscriptions implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Subscriptions.class);
    private static final long TIMEOUT_MILLIS = 2000;
    private static final long WATCH_MILLIS = 250;
    private static final int WATCHES_PER_PING = 10;

    /** Hears what the channels carry. It must not block. */
    public interface Listener {
        void published(String roomKey, ChannelMessage envelope);

        /** Every channel is back after a time in which messages may have been lost. */
        void resumed();
    }

    private static final class Topic {
        CompletableFuture<Void> confirmed;
        int followers;

        Topic(CompletableFuture<Void> confirmed) {
            this.confirmed = confirmed;
        }
    }

    private final RedisConnection link;
    private final String prefix;
    private final Listener listener;
    private final Map<String, Topic> topics = new HashMap<>();
    private final ScheduledExecutorService watchdog =
            Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("gamebase-subscriptions", true));
    private final AtomicReference<@Nullable StatefulRedisPubSubConnection<String, String>> live =
            new AtomicReference<>();
    private boolean missed;
    private int watches;

    Subscriptions(RedisConnection link, String prefix, Listener listener) {
        this.link = link;
        this.prefix = prefix;
        this.listener = listener;
        open();
        watchdog.scheduleWithFixedDelay(this::watch, WATCH_MILLIS, WATCH_MILLIS, MILLISECONDS);
    }

    /** Returns once Redis has confirmed the channel, or throws {@link Unavailable}. Calls are counted. */
    public void subscribe(String roomKey) {
        CompletableFuture<Void> confirmed;
        synchronized (this) {
            StatefulRedisPubSubConnection<String, String> connection = live.get();
            if (connection == null) {
                throw new Unavailable("The gateway has lost its subscriptions to Redis", null);
            }
            Topic topic = topics.computeIfAbsent(roomKey, key -> new Topic(request(connection, key)));
            topic.followers++;
            confirmed = topic.confirmed;
        }
        try {
            await(confirmed);
        } catch (Unavailable e) {
            unsubscribe(roomKey);
            throw e;
        }
    }

    /** Undoes one {@link #subscribe}, without waiting. */
    public synchronized void unsubscribe(String roomKey) {
        Topic topic = topics.get(roomKey);
        if (topic != null && --topic.followers == 0) {
            topics.remove(roomKey);
            StatefulRedisPubSubConnection<String, String> connection = live.get();
            if (connection != null) {
                connection.async().unsubscribe(prefix + roomKey);
            }
        }
    }

    public boolean isConnected() {
        return live.get() != null;
    }

    private CompletableFuture<Void> request(StatefulRedisPubSubConnection<String, String> connection, String roomKey) {
        return connection.async().subscribe(prefix + roomKey).toCompletableFuture();
    }

    private void watch() {
        try {
            StatefulRedisPubSubConnection<String, String> connection = live.get();
            if (connection == null) {
                if (!missed) {
                    LOG.warn("Lost the subscriptions to Redis; trying again until it answers");
                }
                missed = true;
                open();
                missed = false;
                LOG.info("Subscribed to Redis again");
                listener.resumed();
            } else if (++watches % WATCHES_PER_PING == 0) {
                await(connection.async().ping().toCompletableFuture());
            }
        } catch (RuntimeException e) {
            discard(live.get());
        }
    }

    private void open() {
        StatefulRedisPubSubConnection<String, String> connection = link.openPubSub();
        connection.addListener(new RedisPubSubAdapter<>() {
            @Override
            public void message(String channel, String message) {
                ChannelMessage.parse(message.getBytes(UTF_8))
                        .ifPresentOrElse(
                                envelope -> listener.published(channel.substring(prefix.length()), envelope),
                                () -> LOG.warn("Ignored a message on {} that is not an envelope", channel));
            }
        });
        connection.addListener(new RedisConnectionStateListener() {
            @Override
            public void onRedisDisconnected(RedisChannelHandler<?, ?> handler) {
                discard(connection);
            }
        });
        List<CompletableFuture<Void>> confirmations = new ArrayList<>();
        synchronized (this) {
            live.set(connection);
            topics.forEach((roomKey, topic) -> {
                topic.confirmed = request(connection, roomKey);
                confirmations.add(topic.confirmed);
            });
        }
        confirmations.forEach(Subscriptions::await);
        if (watchdog.isShutdown()) {
            discard(connection);
        }
    }

    private void discard(@Nullable StatefulRedisPubSubConnection<String, String> connection) {
        if (connection != null && live.compareAndSet(connection, null)) {
            connection.closeAsync();
        }
    }

    private static void await(CompletableFuture<?> answer) {
        try {
            answer.get(TIMEOUT_MILLIS, MILLISECONDS);
        } catch (ExecutionException | TimeoutException e) {
            throw new Unavailable("Redis did not confirm a subscription", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Unavailable("Interrupted", e);
        }
    }

    @Override
    public void close() {
        watchdog.shutdownNow();
        discard(live.get());
    }
}
