package dev.gamebase.server.internal.cli;

import dev.gamebase.server.internal.process.Closeables;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;

/** Runs a server until Ctrl-C or SIGTERM, and then stops it in order. */
public final class Foreground {
    private Foreground() {}

    /** Starts a server, and registers everything that must be closed when it stops. */
    @FunctionalInterface
    public interface Start {
        void into(Closeables closeables) throws IOException;
    }

    public static int run(Start start) throws IOException, InterruptedException {
        Closeables closeables = new Closeables();
        CompletableFuture<Void> started = new CompletableFuture<>();
        // The hook waits for the start to finish, so that nothing is started after the rest has been closed.
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> {
                            started.join();
                            closeables.close();
                        },
                        "gamebase-stop"));
        try {
            start.into(closeables);
        } catch (IOException | RuntimeException e) {
            closeables.close();
            throw e;
        } finally {
            started.complete(null);
        }
        new CountDownLatch(1).await();
        return 0;
    }
}
