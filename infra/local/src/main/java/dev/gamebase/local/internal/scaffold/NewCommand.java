package dev.gamebase.local.internal.scaffold;

import dev.gamebase.server.internal.cli.Subcommand;
import java.io.PrintWriter;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code gamebase new}. */
@Command(name = "new", description = "Write a Maven project with a small game, its test and its AWS template.")
public final class NewCommand implements Subcommand, Runnable {
    @Parameters(paramLabel = "DIR", description = "A new or empty folder. The game is named after it.")
    private Path folder;

    @Spec
    private CommandSpec spec;

    @Override
    public void run() {
        Project project = new Project(folder);
        // Install before writing the project, so that the same command can be repeated after a failure.
        Installer.install(spec.commandLine().getErr());
        Path game = project.write();

        PrintWriter out = spec.commandLine().getOut();
        out.printf("""
                Your game is in %s

                  cd %s
                  ./gamebase dev    # play it in a browser
                  mvn test          # test it
                  mvn package       # build the jar that template.yaml deploys
                """, game, shellWord(folder.toString()));
        out.flush();
    }

    private static String shellWord(String path) {
        String word = path.startsWith("-") ? "./" + path : path;
        return word.matches("[\\w./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
