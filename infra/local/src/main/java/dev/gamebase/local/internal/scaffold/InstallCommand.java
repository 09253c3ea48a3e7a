package dev.gamebase.local.internal.scaffold;

import dev.gamebase.server.internal.cli.Subcommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code gamebase install}, for a project that was made on another machine or by an older Gamebase. */
@Command(name = "install", description = "Put this Gamebase in your local Maven repository, as 'new' does.")
public final class InstallCommand implements Subcommand, Runnable {
    @Spec
    private CommandSpec spec;

    @Override
    public void run() {
        Installer.install(spec.commandLine().getErr());
    }
}
