package dev.gamebase.tests.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gamebase.server.internal.cli.Main;
import dev.gamebase.server.internal.process.ChildProcess;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The command line in a JVM and a process group of its own, as a terminal runs it. */
public final class Cli implements AutoCloseable {
    private static final Duration START_PATIENCE = Duration.ofSeconds(90);

    private final Process process;
    private final Path log;

    /** How a command ended. */
    public record Exit(int status, String out, String err) {}

    private Cli(Path folder, List<String> launcher, Map<String, String> variables, String... arguments) {
        List<String> command =
                new ArrayList<>(List.of(Programs.java().toString(), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
        command.addAll(launcher);
        command.addAll(List.of(arguments));
        try {
            log = Files.createTempFile(folder, "gamebase", ".log");
            ProcessBuilder builder = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile());
            builder.environment().keySet().removeIf(name -> name.matches("(GAMEBASE|AWS)_.*|.*JAVA.*OPTIONS"));
            builder.environment().putAll(variables);
            process = ChildProcess.start(builder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts a command in the folder, from the tests' class path. */
    public static Cli start(Path folder, String... arguments) {
        return start(folder, List.of(), Map.of(), arguments);
    }

    public static Cli start(Path folder, List<String> jvmOptions, Map<String, String> variables, String... arguments) {
        List<String> launcher = new ArrayList<>(jvmOptions);
        launcher.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
        return new Cli(folder, launcher, variables, arguments);
    }

    public static Cli startJar(Path folder, Path jar, String... arguments) {
        return new Cli(folder, List.of("-jar", jar.toString()), Map.of(), arguments);
    }

    /** Runs a command that ends by itself in this JVM, which is much quicker. */
    public static Exit run(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(arguments);
        return new Exit(status, out.toString(), err.toString());
    }

    /** Waits for the Ready line, and returns its URL. */
    public String awaitReady() {
        Pattern ready = Pattern.compile("^Ready: (\\S+)\\R", Pattern.MULTILINE);
        await().atMost(START_PATIENCE).until(() -> ready.matcher(output()).find() || !process.isAlive());
        Matcher line = ready.matcher(output());
        assertThat(line.find()).as(output()).isTrue();
        return line.group(1);
    }

    public int awaitExit() {
        await().atMost(START_PATIENCE).until(() -> !process.isAlive());
        return process.exitValue();
    }

    /** Returns all that it has printed, on either stream. */
    public String output() {
        try {
            return new String(Files.readAllBytes(log), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public ProcessHandle handle() {
        return process.toHandle();
    }

    /** Signals the whole process group, as a terminal does. */
    public void pressCtrlC() throws IOException, InterruptedException {
        String signal = inheritsIgnoredInterrupt() ? "TERM" : "INT";
        Process kill = new ProcessBuilder("/bin/sh", "-c", "kill -s " + signal + " -- -" + process.pid()).start();
        assertThat(kill.waitFor()).isZero();
    }

    /** A build that a script put in the background ignores SIGINT, and so do all its children. */
    private boolean inheritsIgnoredInterrupt() throws IOException {
        Path status = Path.of("/proc/" + process.pid() + "/status");
        return Files.exists(status)
                && Files.readAllLines(status).stream().anyMatch(line -> line.matches("SigIgn:.*[2367abef]"));
    }

    /** Returns whether a process runs. An orphan that has ended can linger as a zombie, which has no command. */
    public static boolean runs(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }

    @Override
    public void close() {
        ChildProcess.stop(process, TestSocket.PATIENCE);
    }
}
