package dev.gamebase.tests.support;

import dev.gamebase.core.Game;
import dev.gamebase.core.internal.match.Games;
import dev.gamebase.engine.internal.GameCatalog;
import dev.gamebase.local.internal.DevOptions;
import dev.gamebase.local.internal.DevStack;
import dev.gamebase.local.internal.fault.InjectedFaults;
import dev.gamebase.local.internal.lambda.RuntimeClient;
import dev.gamebase.ports.internal.settings.Settings;
import dev.gamebase.runtime.internal.Backend;
import dev.gamebase.server.internal.process.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The local stack for a test, in this JVM. Closing it drops its sockets. */
public final class TestStack extends StackClient implements AutoCloseable {
    private static final Map<Boolean, TestStack> SHARED = new HashMap<>();

    private final DevStack dev;
    private final TestRedis redis;
    private final Path data;

    private TestStack(DevStack dev, TestRedis redis, Path data) {
        super(dev.httpUrl());
        this.dev = dev;
        this.redis = redis;
        this.data = data;
    }

    /** Returns one stack with the example games and default settings, for all suites. Do not close it. */
    public static TestStack shared() {
        return shared(false);
    }

    /** Returns the like of {@link #shared} on the gateway transport. */
    public static TestStack sharedGateway() {
        return shared(true);
    }

    /** Returns the shared stack of a transport, for tests that take its name as a parameter. */
    public static TestStack shared(String transport) {
        return shared(transport.equals("gateway"));
    }

    private static synchronized TestStack shared(boolean gateway) {
        return SHARED.computeIfAbsent(gateway, key -> {
            TestStack stack = (gateway ? builder().gateway() : builder()).start();
            Runtime.getRuntime().addShutdownHook(new Thread(() -> Folders.delete(stack.data)));
            return stack;
        });
    }

    public static Builder builder() {
        return new Builder();
    }

    public DevStack dev() {
        return dev;
    }

    public TestRedis redis() {
        return redis;
    }

    public InjectedFaults faults() {
        return dev.faults();
    }

    public Settings settings() {
        return dev.settings();
    }

    public Backend backend() {
        return dev.backend();
    }

    @Override
    public void close() {
        dev.close();
        Folders.delete(data);
    }

    /** Starts from the example games on the shared Redis, under keys and channels of the stack's own. */
    public static final class Builder {
        private final Path data;
        private final DevOptions options;
        private TestRedis redis = TestRedis.shared();

        private Builder() {
            try {
                data = Files.createTempDirectory("gamebase-stack");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            String prefix = unique("stack");
            options = new DevOptions(data)
                    .set("log.level", "warn")
                    .set("redis.url", redis.url())
                    .set("redis.keyPrefix", prefix + ":")
                    .set("gateway.channelPrefix", prefix + ":out:");
        }

        public Builder gateway() {
            return set("transport", "gateway");
        }

        /** Runs actors in processes, on the tests' class path. */
        public Builder processes() {
            return processes(null);
        }

        public Builder processes(@Nullable Path deploymentJar) {
            if (!RuntimeClient.isSupported()) {
                Programs.skip(TestStack.class, "actor processes need Linux");
            }
            options.processes(deploymentJar);
            return this;
        }

        public Builder redis(TestRedis server) {
            redis = server;
            return set("redis.url", server.url());
        }

        /** Serves these games in place of the examples. */
        public Builder games(Game<?, ?>... games) {
            return catalog(GameCatalog.of(Games.of(games)));
        }

        public Builder catalog(GameCatalog catalog) {
            options.catalog(catalog);
            return this;
        }

        public Builder set(String key, Object value) {
            options.set(key, value.toString());
            return this;
        }

        public Builder with(Consumer<DevOptions> change) {
            change.accept(options);
            return this;
        }

        public TestStack start() {
            try {
                return new TestStack(DevStack.start(options), redis, data);
            } catch (RuntimeException e) {
                Folders.delete(data);
                throw e;
            }
        }
    }
}
