package dev.gamebase.redis.internal;

import dev.gamebase.engine.internal.RoomId;
import dev.gamebase.ports.internal.Transport;
import dev.gamebase.ports.internal.Unavailable;
import dev.gamebase.ports.internal.settings.Setting;
import dev.gamebase.ports.internal.settings.Settings;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The pub/sub transport: publishes each frame once on its room's channel, for whichever gateways hold the sockets. */
public final class RedisChannels implements Transport {
    private final RedisConnection link;
    private final String prefix;

    public RedisChannels(RedisConnection link, Settings settings) {
        this.link = link;
        this.prefix = settings.text(Setting.CHANNEL_PREFIX);
    }

    /** Not in a cluster: ElastiCache Serverless gives a channel a slot, which is not that of the room's keys. */
    @Override
    public boolean ridesCommits() {
        return link.isStandalone();
    }

    @Override
    public boolean ordered() {
        return true;
    }

    @Override
    public List<CompletableFuture<Status>> post(RoomId room, List<String> connectionIds, String frame) {
        if (connectionIds.isEmpty()) {
            return List.of();
        }
        return Collections.nCopies(connectionIds.size(), publish(room, ChannelMessage.send(connectionIds, frame)));
    }

    @Override
    public CompletableFuture<Status> close(RoomId room, String connectionId) {
        return publish(room, ChannelMessage.drop(connectionId));
    }

    /** The count of receivers is ignored: in a cluster it covers one node only. */
    private CompletableFuture<Status> publish(RoomId room, String envelope) {
        return link.send(redis -> redis.publish(prefix + room.key(), envelope))
                .handle((receivers, failure) -> failure == null ? Status.OK : Status.RETRY);
    }

    /** Opens a gateway's side of the channels, or throws {@link Unavailable}. */
    public Subscriptions subscriptions(Subscriptions.Listener listener) {
        return new Subscriptions(link, prefix, listener);
    }
}
