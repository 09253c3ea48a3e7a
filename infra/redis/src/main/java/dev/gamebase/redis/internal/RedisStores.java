package dev.gamebase.redis.internal;

import dev.gamebase.ports.internal.Stores;
import dev.gamebase.ports.internal.settings.Settings;
import java.util.function.UnaryOperator;

/** Makes the stores. */
public final class RedisStores {
    private RedisStores() {}

    public static Stores of(RedisConnection link, Settings settings) {
        return of(link, settings, UnaryOperator.identity());
    }

    /** Passes each script's source through {@code edit}, with which a simulation gives it a virtual clock. */
    public static Stores of(RedisConnection link, Settings settings, UnaryOperator<String> edit) {
        RoomScripts scripts = new RoomScripts(link, settings, edit);
        return new Stores(
                new RedisInboxes(link, scripts, settings),
                new RedisLeases(link, scripts, settings),
                new RedisDueRooms(link, scripts),
                new RedisSessions(link),
                new RedisRateLimits(link));
    }
}
