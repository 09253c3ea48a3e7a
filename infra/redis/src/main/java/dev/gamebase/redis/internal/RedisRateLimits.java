package dev.gamebase.redis.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gamebase.ports.internal.RateLimits;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;

/** A counter for each subject and window. */
final class RedisRateLimits implements RateLimits {
    private static final Script USE = Script.load("use");

    private final RedisConnection link;

    RedisRateLimits(RedisConnection link) {
        this.link = link;
    }

    @Override
    public long use(String bucket, String subject, int limit, Duration window) {
        String key = link.key("rate:" + URLEncoder.encode(subject, UTF_8), bucket);
        return new ScriptReply(
                        link.run(USE, List.of(key), List.of(Integer.toString(limit), Long.toString(window.toMillis()))))
                .number();
    }
}
