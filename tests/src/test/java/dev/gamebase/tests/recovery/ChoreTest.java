package dev.gamebase.tests.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gamebase.ports.internal.History;
import dev.gamebase.ports.internal.Unavailable;
import dev.gamebase.ports.internal.settings.Setting;
import dev.gamebase.ports.internal.settings.Settings;
import dev.gamebase.redis.internal.RedisConnection;
import dev.gamebase.tests.support.TestRedis;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ChoreTest {
    @Test
    void aRecordThatTheHistoryNeverTakesIsGivenUpAfterADay() {
        AtomicInteger tries = new AtomicInteger();
        History refusing = (History) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {History.class}, (proxy, method, args) -> {
                    if (method.getName().equals("match")) {
                        return Optional.empty();
                    }
                    tries.incrementAndGet();
                    throw new Unavailable("refused", null);
                });
        Settings own = Settings.defaults().with(Setting.REDIS_KEY_PREFIX, UUID.randomUUID() + ":");
        try (RedisConnection link = new RedisConnection(TestRedis.shared().url(), own)) {
            Simulation simulation = new Simulation(1, Simulation.Flaw.NONE, link, refusing);
            simulation.run();
            assertThat(tries).hasValueGreaterThan(5);
            assertThat(simulation.stores.due().all(1)).isNotEmpty();

            simulation.now += Duration.ofHours(25).toMillis();
            simulation.proceed();

            assertThat(simulation.stores.due().all(1)).isEmpty();
        }
    }
}
