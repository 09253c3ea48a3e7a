package dev.gamebase.redis.internal;

import dev.gamebase.core.internal.json.Json;
import dev.gamebase.ports.internal.Session;
import dev.gamebase.ports.internal.Sessions;
import io.lettuce.core.GetExArgs;
import io.lettuce.core.SetArgs;
import java.time.Duration;
import java.util.Optional;

/** One key for each open connection. */
final class RedisSessions implements Sessions {
    /** Longer than API Gateway keeps a connection. Through the gateway process, use renews it. */
    private static final Duration TTL = Duration.ofHours(25);

    private final RedisConnection link;

    RedisSessions(RedisConnection link) {
        this.link = link;
    }

    @Override
    public void open(Session session) {
        link.call(redis -> redis.set(key(session.connectionId()), Json.write(session), SetArgs.Builder.px(TTL)));
    }

    @Override
    public boolean update(Session session) {
        SetArgs ifOpen = SetArgs.Builder.px(TTL).xx();
        return "OK".equals(link.call(redis -> redis.set(key(session.connectionId()), Json.write(session), ifOpen)));
    }

    @Override
    public Optional<Session> find(String connectionId) {
        String stored = link.call(redis -> redis.getex(key(connectionId), GetExArgs.Builder.px(TTL)));
        return Optional.ofNullable(stored).map(json -> Json.read(json, Session.class));
    }

    @Override
    public void remove(String connectionId) {
        link.call(redis -> redis.del(key(connectionId)));
    }

    private String key(String connectionId) {
        return link.key("connection:" + connectionId, "session");
    }
}
