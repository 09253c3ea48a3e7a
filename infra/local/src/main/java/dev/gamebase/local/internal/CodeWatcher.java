package dev.gamebase.local.internal;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.gamebase.server.internal.code.GameCode;
import dev.gamebase.server.internal.process.Folders;
import dev.gamebase.server.internal.socket.ThreadPools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reloads the games after each rebuild. It polls, because a clean build deletes the folders that a file watch would
 * need.
 */
public final class CodeWatcher implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(CodeWatcher.class);
    private static final long POLL_MILLIS = 250;

    private final List<Path> sources;
    private final Path scratch;
    private final ScheduledExecutorService timer = ThreadPools.timer("gamebase-reload");
    private String loaded;
    private String seen;

    /**
     * Records the files' present state. Create the watcher before the first load, so that no rebuild goes unnoticed.
     */
    public CodeWatcher(List<Path> sources, Path scratch) {
        this.sources = sources;
        this.scratch = scratch;
        this.loaded = stamp();
        this.seen = loaded;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Closing the timer cancels it.
    public void start(Consumer<GameCode> publish) {
        timer.scheduleWithFixedDelay(() -> poll(publish), POLL_MILLIS, POLL_MILLIS, MILLISECONDS);
    }

    private void poll(Consumer<GameCode> publish) {
        String before = seen;
        seen = stamp();
        // A build takes time to write its files, so wait until two polls see the same state.
        if (seen.isEmpty() || !seen.equals(before) || seen.equals(loaded)) {
            return;
        }
        loaded = seen;
        try {
            GameCode code = GameCode.load(sources, scratch);
            if (stamp().equals(loaded)) {
                publish.accept(code);
            } else {
                code.discard();
            }
        } catch (RuntimeException e) {
            LOG.error("The old code stays. {}", e.getMessage());
        }
    }

    /** Returns the name, size and time of every file, or an empty string while a source is missing. */
    private String stamp() {
        StringBuilder stamp = new StringBuilder();
        try {
            for (Path source : sources) {
                for (Path file : Folders.files(source.toRealPath())) {
                    stamp.append(file).append(Files.size(file)).append(Files.getLastModifiedTime(file));
                }
            }
            return stamp.toString();
        } catch (IOException e) {
            return "";
        }
    }

    @Override
    public void close() {
        ThreadPools.drain(timer, Duration.ofSeconds(5));
    }
}
