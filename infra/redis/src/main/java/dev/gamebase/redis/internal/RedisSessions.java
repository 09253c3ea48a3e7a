package dev.gamebase.redis.internal;

import dev.gamebase.core.internal.json.Json;
import dev.gamebase.ports.internal.Session;
import dev.gamebase.ports.internal.Sessions;
import io.lettuce.core.GetExArgs;
import io.lettuce.core.SetArgs;
import java.time.Duration;
import java.util.Optional;

/** Stores each open connection's session in a key of its own. */
final class RedisSessions implements Sessions {
    /** A session outlives the longest connection that API Gateway allows, and each read renews it. */
    private static final Duration TTL = Duration.ofHours(25);

    private final RedisConnection redis;

    RedisSessions(RedisConnection redis) {
        this.redis = redis;
    }

    @Override
    public void open(Session session) {
        String key = key(session.connectionId());
        redis.call(key, commands -> commands.set(key, Json.write(session), SetArgs.Builder.px(TTL)));
    }

    @Override
    public boolean update(Session session) {
        SetArgs ifOpen = SetArgs.Builder.px(TTL).xx();
        String key = key(session.connectionId());
        return "OK".equals(redis.call(key, commands -> commands.set(key, Json.write(session), ifOpen)));
    }

    @Override
    public Optional<Session> find(String connectionId) {
        String key = key(connectionId);
        String stored = redis.call(key, commands -> commands.getex(key, GetExArgs.Builder.px(TTL)));
        return Optional.ofNullable(stored).map(json -> Json.read(json, Session.class));
    }

    @Override
    public void remove(String connectionId) {
        String key = key(connectionId);
        redis.call(key, commands -> commands.del(key));
    }

    private String key(String connectionId) {
        return redis.key("connection:" + connectionId, "session");
    }
}
