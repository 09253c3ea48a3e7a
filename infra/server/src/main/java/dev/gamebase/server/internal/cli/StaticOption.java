package dev.gamebase.server.internal.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --static} option, for the commands that serve HTTP. */
public final class StaticOption {
    @Option(names = "--static", paramLabel = "DIR", description = "Also serve this folder, with your game's page.")
    private @Nullable Path folder;

    public @Nullable Path folder() {
        return folder;
    }
}
