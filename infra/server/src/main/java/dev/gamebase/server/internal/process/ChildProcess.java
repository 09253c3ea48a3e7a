package dev.gamebase.server.internal.process;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Starts programs that a terminal's Ctrl-C does not reach, and that end when this JVM does, however it dies. */
public final class ChildProcess {
    // The child's input is a pipe from this JVM, so end-of-file means that the JVM is gone.
    private static final String WATCHDOG =
            "exec 3<&0; (read _ <&3; kill $$; kill -CONT $$) >/dev/null 2>&1 & exec \"$@\" </dev/null 3<&-";

    private ChildProcess() {}

    /** Starts the builder's command. The process id is the program's own. */
    public static Process start(ProcessBuilder builder) throws IOException {
        List<String> command = new ArrayList<>();
        if (Files.isExecutable(Path.of("/bin/sh"))) {
            command.addAll(newSession());
            command.addAll(List.of("/bin/sh", "-c", WATCHDOG, "sh"));
        }
        command.addAll(builder.command());
        return builder.command(command).start();
    }

    /**
     * Returns the command prefix that gives the child its own process group. Ctrl-C reaches a whole group, and Redis
     * must keep running while the actors write their last checkpoints.
     */
    private static List<String> newSession() {
        return find("setsid")
                .map(setsid -> List.of(setsid.toString()))
                .or(() -> find("perl").map(perl -> List.of(perl.toString(), "-e", "setpgrp; exec @ARGV")))
                .orElse(List.of());
    }

    /** Looks for a program on the PATH. */
    public static Optional<Path> find(String program) {
        return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .filter(folder -> !folder.isEmpty())
                .map(folder -> Path.of(folder, program).toAbsolutePath())
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }

    /** Sends SIGTERM, and SIGKILL if the process is still running after the timeout. */
    public static void stop(Process process, Duration timeout) {
        // Process.destroy would also close the output, and lose the last lines.
        process.toHandle().destroy();
        if (!ended(process, timeout)) {
            kill(process);
        }
    }

    /** Sends SIGKILL, and waits for the process to be gone. */
    public static void kill(Process process) {
        process.toHandle().destroyForcibly();
        ended(process, Duration.ofSeconds(5));
    }

    private static boolean ended(Process process, Duration timeout) {
        try {
            return process.waitFor(timeout.toMillis(), MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
