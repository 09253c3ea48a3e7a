package dev.gamebase.tests.scaffold;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gamebase.server.internal.process.ChildProcess;
import dev.gamebase.tests.support.TestSocket;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A new user's machine. Its local Maven repository links to every folder of the real one but {@code dev/gamebase}, so
 * nothing is downloaded twice and the real one never gets a Gamebase.
 */
final class Machine implements AutoCloseable {
    /** On a fresh machine Maven has plugins to download. */
    private static final Duration PATIENCE = Duration.ofMinutes(4);

    private static final String QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

    private final Path home;
    private final List<Path> links = new ArrayList<>();
    private final List<Process> processes = new ArrayList<>();

    /** A command that was started. */
    record Run(Process process, Path log) {
        String output() throws IOException {
            return new String(Files.readAllBytes(log), UTF_8);
        }

        int awaitExit() {
            await().atMost(PATIENCE).until(() -> !process.isAlive());
            return process.exitValue();
        }

        String awaitSuccess() throws IOException {
            assertThat(awaitExit()).as(output()).isZero();
            return output();
        }

        /** Waits for a line that starts with the label, and returns the rest of it. */
        String awaitLine(String label) throws IOException {
            Pattern pattern = Pattern.compile(Pattern.quote(label) + "(.*)\\R");
            await().atMost(PATIENCE).until(() -> pattern.matcher(output()).find() || !process.isAlive());
            Matcher line = pattern.matcher(output());
            assertThat(line.find()).as(output()).isTrue();
            return line.group(1);
        }
    }

    Machine(Path home) throws IOException {
        this.home = home;
        Path real = Path.of(System.getProperty("localRepository", System.getProperty("user.home") + "/.m2/repository"));
        link(real, repository(), "dev");
        link(real.resolve("dev"), repository().resolve("dev"), "gamebase");
    }

    private void link(Path from, Path to, String except) throws IOException {
        Files.createDirectories(to);
        if (!Files.isDirectory(from)) {
            return;
        }
        try (Stream<Path> entries = Files.list(from)) {
            for (Path entry : entries.toList()) {
                String name = requireNonNull(entry.getFileName()).toString();
                if (!name.equals(except) && !name.startsWith(".")) {
                    links.add(Files.createSymbolicLink(to.resolve(name), entry));
                }
            }
        }
    }

    Path repository() {
        return home.resolve("repository");
    }

    Run start(Path folder, String... command) throws IOException {
        return start(folder, Map.of(), command);
    }

    Run start(Path folder, Map<String, String> overrides, String... command) throws IOException {
        Path log = Files.createTempFile(home, "command", ".log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        Map<String, String> variables = builder.environment();
        variables.keySet().removeIf(name -> name.matches("(GAMEBASE|AWS)_.*|MAVEN_(PROJECTBASEDIR|CMD_LINE_ARGS)"));
        // Each of these could otherwise lead Maven back to the real repository.
        String location = " -Dmaven.repo.local=" + repository();
        variables.put("MAVEN_SKIP_RC", "true");
        variables.merge("MAVEN_OPTS", " " + QUICK_JVM + location, String::concat);
        variables.computeIfPresent("MAVEN_ARGS", (name, given) -> given.replaceAll("-Dmaven\\.repo\\.local=\\S+", ""));
        variables.put("JAVA_HOME", System.getProperty("java.home"));
        variables.put("JAVA_OPTS", QUICK_JVM);
        variables.putAll(overrides);
        Process process = builder.start();
        processes.add(process);
        return new Run(process, log);
    }

    @Override
    public void close() throws IOException {
        processes.forEach(process -> ChildProcess.stop(process, TestSocket.PATIENCE));
        for (Path link : links) {
            Files.delete(link);
        }
    }
}
