package dev.gamebase.local.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gamebase.core.internal.match.Replays;
import dev.gamebase.server.internal.cli.GameOptions;
import dev.gamebase.server.internal.cli.Subcommand;
import dev.gamebase.server.internal.process.Closeables;
import dev.gamebase.server.internal.process.UserError;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code gamebase replay}. */
@Command(
        name = "replay",
        description = "Run a replay file again and confirm its result.",
        footer = "Exits with 0 if the result is confirmed, and with 1 if the match diverges or the file is unusable.")
public final class ReplayCommand implements Subcommand, Callable<Integer> {
    private static final int MAX_BYTES = 64 << 20;

    @Parameters(paramLabel = "FILE", description = "What GET /matches/{gameId}/replay returned.")
    private Path file;

    @Mixin
    private GameOptions games;

    @Spec
    private CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        String text = read();
        try (Closeables closeables = new Closeables()) {
            Replays.Result result = Replays.verify(games.load(closeables).games(), text);
            if (result.status() == Replays.Status.UNUSABLE) {
                throw new UserError(result.message());
            }
            spec.commandLine().getOut().println(result.message());
            spec.commandLine().getOut().flush();
            return result.confirmed() ? 0 : 1;
        }
    }

    private String read() {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new UserError(file + " is too large to be a replay");
            }
            return new String(bytes, UTF_8);
        } catch (NoSuchFileException e) {
            throw new UserError(file + " does not exist", e);
        } catch (IOException e) {
            throw new UserError("Cannot read " + file + ": " + e.getMessage(), e);
        }
    }
}
