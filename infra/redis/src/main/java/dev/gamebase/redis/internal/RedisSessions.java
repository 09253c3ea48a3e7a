package dev.gamebase.redis.internal;

import dev.gamebase.core.internal.json.Json;
import dev.gamebase.engine.internal.RoomId;
import dev.gamebase.ports.internal.Session;
import dev.gamebase.ports.internal.Sessions;
import dev.gamebase.ports.internal.Unavailable;
import io.lettuce.core.GetExArgs;
import io.lettuce.core.SetArgs;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Stores each open connection's session in a key of its own, and lists them by member, so that a ban finds them. */
final class RedisSessions implements Sessions {
    /** A session outlives the longest connection that API Gateway allows, and each read renews it. */
    private static final Duration TTL = Duration.ofHours(25);

    private static final Script INDEX = Script.load("session-index");

    private final RedisConnection redis;

    RedisSessions(RedisConnection redis) {
        this.redis = redis;
    }

    @Override
    public void open(Session session) {
        String key = key(session.connectionId());
        String memberId = session.who().memberId();
        String match =
                session.roomId().filter(room -> !room.lobby()).map(RoomId::key).orElse("");
        CompletableFuture<List<Object>> indexed = redis.start(
                INDEX,
                List.of(memberKey(memberId, "connections"), memberKey(memberId, "matches")),
                List.of(session.connectionId(), match));
        redis.call(key, commands -> commands.set(key, Json.write(session), SetArgs.Builder.px(TTL)));
        Unavailable.await(indexed);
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
        String stored = redis.call(key, commands -> commands.getdel(key));
        if (stored != null) {
            String index = memberKey(Json.read(stored, Session.class).who().memberId(), "connections");
            redis.call(index, commands -> commands.srem(index, connectionId));
        }
    }

    @Override
    public List<String> connectionsOf(String memberId) {
        String key = memberKey(memberId, "connections");
        return List.copyOf(redis.call(key, commands -> commands.smembers(key)));
    }

    @Override
    public List<RoomId> matchesOf(String memberId) {
        String key = memberKey(memberId, "matches");
        return redis.call(key, commands -> commands.lrange(key, 0, -1)).stream()
                .map(RoomId::match)
                .toList();
    }

    private String memberKey(String memberId, String name) {
        return redis.key("member:" + memberId, name);
    }

    private String key(String connectionId) {
        return redis.key("connection:" + connectionId, "session");
    }
}
