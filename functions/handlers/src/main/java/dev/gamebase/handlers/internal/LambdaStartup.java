package dev.gamebase.handlers.internal;

import dev.gamebase.actor.internal.gamemain.GameMains;
import dev.gamebase.aws.internal.Aws;
import dev.gamebase.engine.internal.GameCatalog;
import dev.gamebase.ports.internal.settings.Settings;
import dev.gamebase.runtime.internal.Backend;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.crac.Context;
import org.crac.Core;
import org.crac.Resource;
import org.slf4j.LoggerFactory;

/**
 * Starts a Lambda's process, from cold or from a snapshot.
 *
 * <p>SnapStart clones the heap into every instance. So the paths are primed on a backend that is closed before the
 * snapshot, and the one that serves requests stays untouched until the restore: it has no connection, credential,
 * secret or random state to be cloned.
 */
public final class LambdaStartup implements Resource {
    // org.crac holds its resources weakly.
    private static final List<LambdaStartup> REGISTERED = new CopyOnWriteArrayList<>();

    private final LambdaFunction role;
    private final Backend backend;

    public LambdaStartup(LambdaFunction role, Backend backend) {
        this.role = role;
        this.backend = backend;
    }

    /** Returns the backend that the environment describes, warming up in the background. */
    public static Backend backend(LambdaFunction role) {
        // Aids to debugging that Netty and Lettuce would load, and that nobody can use in a Lambda.
        System.getProperties().putIfAbsent("io.netty.jfr.enabled", "false");
        System.getProperties().putIfAbsent("io.lettuce.core.jfr", "false");
        System.getProperties().putIfAbsent("io.netty.leakDetection.level", "disabled");
        // Before any other thread starts: SLF4J gives those that race its start a stand-in, which loses the context.
        LoggerFactory.getILoggerFactory();
        Backend backend = new Backend(
                Settings.fromEnvironment(System.getenv()),
                () -> GameMains.loadCatalog(LambdaStartup.class.getClassLoader()),
                Aws::new);
        if ("snap-start".equals(System.getenv("AWS_LAMBDA_INITIALIZATION_TYPE"))) {
            LambdaStartup startup = new LambdaStartup(role, backend);
            REGISTERED.add(startup);
            Core.getGlobalContext().register(startup);
        } else {
            warmUp(role, backend);
        }
        return backend;
    }

    @Override
    public void beforeCheckpoint(Context<? extends Resource> context) {
        // Outside the attempts: a game that cannot be loaded should fail the deployment, and not its players.
        GameCatalog catalog = backend.catalog();
        try (Backend scratch = new Backend(backend.settings(), catalog, Aws::new)) {
            role.warmUp(scratch).forEach(LambdaStartup::attempt);
            attempt(role.afterWarmUp(scratch));
            role.priming(scratch).forEach(LambdaStartup::attempt);
        }
    }

    @Override
    public void afterRestore(Context<? extends Resource> context) {
        warmUp(role, backend);
    }

    private static void warmUp(LambdaFunction role, Backend backend) {
        role.warmUp(backend).forEach(LambdaStartup::inBackground);
        CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS, LambdaStartup::inBackground)
                .execute(role.afterWarmUp(backend));
    }

    private static void inBackground(Runnable step) {
        Thread thread = new Thread(() -> attempt(step), "gamebase-warm-up");
        thread.setDaemon(true);
        thread.start();
    }

    /** A step that fails does no harm: the request that needs its result will say why. */
    private static void attempt(Runnable step) {
        try {
            step.run();
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(LambdaStartup.class).debug("A warm-up step failed: {}", e.toString());
        }
    }
}
