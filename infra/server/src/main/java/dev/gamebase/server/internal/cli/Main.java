package dev.gamebase.server.internal.cli;

import dev.gamebase.server.internal.process.UserError;
import java.util.ServiceLoader;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point of the command line. */
@Command(
        name = "gamebase",
        description = "Serverless multiplayer games whose rooms outlive their Lambda.",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        versionProvider = Main.Version.class,
        synopsisSubcommandLabel = "COMMAND")
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        // Netty's leak detection records a stack trace for one buffer in 128, so only the tests leave it on.
        System.getProperties().putIfAbsent("io.netty.leakDetection.level", "disabled");
        System.exit(commandLine().execute(arguments));
    }

    public static CommandLine commandLine() {
        CommandLine commands = new CommandLine(new Main());
        ServiceLoader.load(Subcommand.class, Main.class.getClassLoader()).forEach(commands::addSubcommand);
        return commands.setExpandAtFiles(false)
                .setParameterExceptionHandler((mistake, arguments) -> {
                    CommandLine command = mistake.getCommandLine();
                    if (arguments.length == 0) {
                        command.usage(command.getErr());
                    } else {
                        String name = command.getCommandSpec().qualifiedName();
                        report(command, mistake.getMessage() + " (see '" + name + " --help')");
                    }
                    return CommandLine.ExitCode.USAGE;
                })
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (!(failure instanceof UserError || failure instanceof IllegalArgumentException)) {
                        throw failure;
                    }
                    report(command, String.valueOf(failure.getMessage()));
                    return CommandLine.ExitCode.SOFTWARE;
                });
    }

    private static void report(CommandLine command, String message) {
        command.getErr().println("gamebase: " + message.replaceAll("\\s*\\R\\s*", " "));
        command.getErr().flush();
    }

    /** Reads the version from the jar's manifest. */
    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Main.class.getPackage().getImplementationVersion();
            return new String[] {"gamebase " + (version == null ? "(not packaged)" : version)};
        }
    }
}
