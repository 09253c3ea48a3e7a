package dev.gamebase.server.internal.process;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** Finds a Redis server to run. */
public final class RedisProgram {
    private RedisProgram() {}

    /** Returns {@code valkey-server} or {@code redis-server} from the PATH, else the bundled Redis. */
    public static Path find(Path scratch) {
        return onPath().orElseGet(() -> bundled(scratch));
    }

    public static Optional<Path> onPath() {
        return ChildProcess.find("valkey-server").or(() -> ChildProcess.find("redis-server"));
    }

    /** Unpacks Redis 6.2 into the folder. */
    public static Path bundled(Path scratch) {
        String name = bundledName();
        Path program = scratch.resolve(name);
        try (InputStream binary = RedisProgram.class.getResourceAsStream("/" + name)) {
            if (binary == null) {
                throw new UserError(
                        "There is no valkey-server or redis-server on the PATH, and this jar has none for this system: install one, or pass --redis URL");
            }
            if (!Files.exists(program)) {
                Files.createDirectories(scratch);
                Files.copy(binary, program);
                program.toFile().setExecutable(true);
            }
            return program;
        } catch (IOException e) {
            throw new UserError("Cannot unpack the bundled Redis to " + program + ": " + e.getMessage(), e);
        }
    }

    private static String bundledName() {
        String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
        return switch (system + " " + System.getProperty("os.arch")) {
            case "linux amd64" -> "redis-server-6.2.6-v5-linux-amd64";
            case "linux aarch64" -> "redis-server-6.2.7-linux-arm64";
            case "mac os x x86_64" -> "redis-server-6.2.6-v5-darwin-amd64";
            case "mac os x aarch64" -> "redis-server-6.2.6-v5-darwin-arm64";
            default -> "redis-server-unsupported";
        };
    }
}
