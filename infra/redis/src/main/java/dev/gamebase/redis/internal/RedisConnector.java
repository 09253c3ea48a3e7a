package dev.gamebase.redis.internal;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisChannelHandler;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.TimeoutOptions;
import io.lettuce.core.api.StatefulConnection;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.cluster.ClusterClientOptions;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.cluster.api.StatefulRedisClusterConnection;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import io.lettuce.core.codec.StringCodec;
import io.lettuce.core.event.Event;
import io.lettuce.core.event.EventBus;
import io.lettuce.core.protocol.ProtocolVersion;
import io.lettuce.core.pubsub.StatefulRedisPubSubConnection;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.DefaultEventLoopGroupProvider;
import io.lettuce.core.resource.EventLoopGroupProvider;
import io.lettuce.core.resource.NettyCustomizer;
import io.netty.channel.Channel;
import io.netty.channel.EventLoopGroup;
import io.netty.handler.flush.FlushConsolidationHandler;
import io.netty.util.Timeout;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;

/**
 * Opens connections that never reconnect or buffer by themselves. With its defaults, Lettuce would repeat commands
 * without the caller's knowledge, and would keep a connection that has gone silent. Callers replace a failed connection
 * instead.
 */
final class RedisConnector implements AutoCloseable {
    /** An open connection and its commands, which look the same for one server and for a cluster. */
    record Handle(StatefulConnection<String, String> connection, RedisClusterAsyncCommands<String, String> commands) {
        @SuppressWarnings("FutureReturnValueIgnored") // Nobody needs to know when a discarded connection is closed.
        void close() {
            // Shutting the client down closes its connections too, and Lettuce logs a warning for a second close.
            if (!(connection instanceof RedisChannelHandler<?, ?> handler && handler.isClosed())) {
                connection.closeAsync();
            }
        }
    }

    /** Nobody listens to Lettuce's events, and its own bus would load Reactor's sinks and schedulers. */
    private static final class NoEvents implements EventBus {
        @Override
        public Flux<Event> get() {
            return Flux.never();
        }

        @Override
        public void publish(Event event) {}
    }

    private final RedisURI uri;
    private final EventLoopGroupProvider threads;
    private final ClientResources resources;
    private final RedisClient standalone;
    private volatile String clusterMode;
    private @Nullable RedisClusterClient cluster;

    RedisConnector(RedisURI uri, String clusterMode, @Nullable EventLoopGroup loops) {
        this.uri = uri;
        this.threads = loops == null ? new DefaultEventLoopGroupProvider(1) : new SharedEventLoops(loops);
        this.clusterMode = clusterMode;
        this.resources = ClientResources.builder()
                .eventLoopGroupProvider(threads)
                .eventBus(new NoEvents())
                .nettyCustomizer(new NettyCustomizer() {
                    @Override
                    public void afterChannelInitialized(Channel channel) {
                        // Commands that are issued together, such as a pass's publishes, share one system call.
                        channel.pipeline().addFirst(new FlushConsolidationHandler(256, true));
                    }
                })
                .addressResolverGroup(new DnsResolver())
                .build();
        this.standalone = RedisClient.create(resources, uri);
        standalone.setOptions(options());
    }

    CompletableFuture<Handle> connect() {
        if (clusterMode.equals("true")) {
            return connectCluster();
        }
        CompletableFuture<Handle> handle = standalone
                .connectAsync(StringCodec.UTF8, uri)
                .toCompletableFuture()
                .thenApply(RedisConnector::handle);
        return clusterMode.equals("false") ? handle : handle.thenCompose(this::detectCluster);
    }

    /** Returns whether Redis is known not to be a cluster. */
    boolean isStandalone() {
        return clusterMode.equals("false");
    }

    /** Adds a timeout, which may fire up to 100 ms late. Unlike {@code orTimeout}, it wakes no thread for each call. */
    @SuppressWarnings("FutureReturnValueIgnored") // The result carries the outcome.
    <T> CompletableFuture<T> within(CompletionStage<T> answer, Duration timeout) {
        CompletableFuture<T> result = new CompletableFuture<>();
        Timeout timer = resources
                .timer()
                .newTimeout(
                        expired -> result.completeExceptionally(new TimeoutException()),
                        timeout.toMillis(),
                        TimeUnit.MILLISECONDS);
        answer.whenComplete((value, failure) -> {
            timer.cancel();
            if (failure == null) {
                result.complete(value);
            } else {
                result.completeExceptionally(failure);
            }
        });
        return result;
    }

    /** Connects to any node, since a cluster passes published messages to all of them. */
    CompletableFuture<StatefulRedisPubSubConnection<String, String>> connectPubSub() {
        return standalone.connectPubSubAsync(StringCodec.UTF8, uri).toCompletableFuture();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The threads are daemons, and end in the background.
    public synchronized void close() {
        if (cluster != null) {
            cluster.shutdown(Duration.ZERO, RedisConnection.TIMEOUT);
        }
        standalone.shutdown(Duration.ZERO, RedisConnection.TIMEOUT);
        resources.shutdown(0, 1, TimeUnit.SECONDS);
        threads.shutdown(0, 1, TimeUnit.SECONDS);
    }

    private CompletableFuture<Handle> detectCluster(Handle handle) {
        return within(handle.commands().info("cluster"), RedisConnection.TIMEOUT)
                .whenComplete((info, failure) -> {
                    if (failure != null) {
                        handle.close();
                    }
                })
                .thenCompose(info -> {
                    boolean clustered = info.contains("cluster_enabled:1");
                    clusterMode = Boolean.toString(clustered);
                    if (!clustered) {
                        return CompletableFuture.completedFuture(handle);
                    }
                    handle.close();
                    return connectCluster();
                });
    }

    private synchronized CompletableFuture<Handle> connectCluster() {
        if (cluster == null) {
            cluster = RedisClusterClient.create(resources, uri);
            cluster.setOptions(ClusterClientOptions.builder(options())
                    // Otherwise a command would be refused while the connection to its node is being opened.
                    .disconnectedBehavior(ClientOptions.DisconnectedBehavior.ACCEPT_COMMANDS)
                    .validateClusterNodeMembership(false)
                    .build());
        }
        RedisClusterClient client = cluster;
        // The slots are read again, because a new connection usually follows a fault that may have moved them.
        return client.refreshPartitionsAsync()
                .toCompletableFuture()
                .thenCompose(refreshed -> client.connectAsync(StringCodec.UTF8))
                .thenCompose(RedisConnector::openNodes);
    }

    /**
     * Connects to every node in advance, because commands that wait for a node's connection can be reordered. A node
     * that is down fails only the commands for that node.
     */
    private static CompletableFuture<Handle> openNodes(StatefulRedisClusterConnection<String, String> connection) {
        CompletableFuture<?>[] nodes = connection.getPartitions().stream()
                .filter(node -> !node.hasNoSlots())
                .map(node -> connection.getConnectionAsync(
                        node.getUri().getHost(), node.getUri().getPort()))
                .toArray(CompletableFuture[]::new);
        return CompletableFuture.allOf(nodes).handle((opened, failure) -> new Handle(connection, connection.async()));
    }

    private static Handle handle(StatefulRedisConnection<String, String> connection) {
        return new Handle(connection, connection.async());
    }

    private static ClientOptions options() {
        return ClientOptions.builder()
                .autoReconnect(false)
                .disconnectedBehavior(ClientOptions.DisconnectedBehavior.REJECT_COMMANDS)
                .protocolVersion(ProtocolVersion.RESP2)
                .timeoutOptions(TimeoutOptions.builder().timeoutCommands(false).build())
                .socketOptions(SocketOptions.builder()
                        .connectTimeout(RedisConnection.TIMEOUT)
                        .keepAlive(true)
                        .build())
                .build();
    }
}
