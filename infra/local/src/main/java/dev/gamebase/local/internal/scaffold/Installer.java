package dev.gamebase.local.internal.scaffold;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gamebase.server.internal.process.ChildProcess;
import dev.gamebase.server.internal.process.Folders;
import dev.gamebase.server.internal.process.UserError;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Installs the bundled artifacts. Maven itself does it, since only Maven knows where the user's settings and variables
 * put the local repository. It always installs: two builds of one version can differ.
 */
final class Installer {
    private Installer() {}

    static void install(PrintWriter progress) {
        Path cli = BundledFiles.jar();
        Path maven = ChildProcess.find(File.separatorChar == '\\' ? "mvn.cmd" : "mvn")
                .orElseThrow(() -> new UserError("Cannot find mvn on the PATH: install Maven"));
        progress.println("Installing Gamebase " + BundledFiles.version() + " in your local Maven repository...");
        progress.flush();
        try {
            Path scratch = Files.createTempDirectory("gamebase-install");
            try {
                unpack(cli, scratch);
                run(maven, scratch, progress);
            } finally {
                Folders.delete(scratch);
            }
        } catch (IOException e) {
            throw new UserError("Cannot install Gamebase: " + e, e);
        }
    }

    /** Writes the artifacts, and a pom.xml that installs them all in one run of Maven. */
    private static void unpack(Path cli, Path scratch) throws IOException {
        StringBuilder executions = new StringBuilder();
        try (BundledFiles bundle = new BundledFiles()) {
            bundle.extract("pom.xml", scratch.resolve("parent.pom"));
            executions.append(execution("parent", "<file>parent.pom</file><pomFile>parent.pom</pomFile>"));
            for (String module : bundle.modules()) {
                String name = module.substring(module.indexOf('/') + 1);
                String jar = "%s/target/gamebase-%s-%s.jar".formatted(module, name, BundledFiles.version());
                bundle.extract(jar, scratch.resolve(name + ".jar"));
                bundle.extract(module + "/pom.xml", scratch.resolve(name + ".pom"));
                bundle.zip(module + "/src/main/java", scratch.resolve(name + "-sources.jar"));
                executions.append(execution(
                        name,
                        "<file>%1$s.jar</file><pomFile>%1$s.pom</pomFile><sources>%1$s-sources.jar</sources>"
                                .formatted(name)));
            }
        }
        Files.copy(cli, scratch.resolve("cli.jar"));
        executions.append(execution("cli", """
                <file>cli.jar</file><groupId>dev.gamebase</groupId><artifactId>gamebase-cli</artifactId>
                <version>%s</version><packaging>jar</packaging>""".formatted(BundledFiles.version())));
        Files.writeString(
                scratch.resolve("pom.xml"), BundledFiles.text("install.xml").replace("@executions@", executions));
    }

    private static String execution(String id, String configuration) {
        return """
                <execution>
                  <id>%s</id><phase>validate</phase><goals><goal>install-file</goal></goals>
                  <configuration>%s</configuration>
                </execution>
                """.formatted(id, configuration);
    }

    private static void run(Path maven, Path scratch, PrintWriter progress) throws IOException {
        Process process = new ProcessBuilder(
                        maven.toAbsolutePath().toString(), "-B", "-q", "-Dstyle.color=never", "validate")
                .directory(scratch.toFile())
                .redirectErrorStream(true)
                .start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            progress.println(output.strip());
            throw new UserError("Maven could not install Gamebase; its output is above");
        }
    }
}
