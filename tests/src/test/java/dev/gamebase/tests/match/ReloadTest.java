package dev.gamebase.tests.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gamebase.core.Game;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.server.internal.code.Jars;
import dev.gamebase.tests.support.LogLines;
import dev.gamebase.tests.support.TestSocket;
import dev.gamebase.tests.support.TestStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReloadTest {
    private static final String SOURCE = """
            package mine;

            import dev.gamebase.core.*;

            public class Mine implements Game<Mine.State, Mine.Ask> {
                public static class State { int asked; }
                public record Ask() {}

                public GameSpec<State, Ask> spec() { return GameSpec.of("echo", State.class, Ask.class); }
                public State newState(GameContext context) { return new State(); }
                public boolean isGameOver(State state, GameContext context) { return false; }
                public void processMessage(State state, Member from, Ask ask, GameContext context) {
                    context.broadcast("answer", "%s " + ++state.asked);
                }
            }
            """;
    private static final Map<String, Object> SLEEPY = Map.of("stageIntervalMillis", 0);
    private static final Map<String, Object> BUSY = Map.of("tick", Map.of("mode", "fixed", "intervalMillis", 100));

    @TempDir
    private Path folder;

    @Test
    void newRoomsAndWakesUseTheRebuiltClassesWhileRunningRoomsAndTakeoversKeepTheirs() throws IOException {
        Path classes = compile("old");
        try (TestStack stack =
                serving(classes).set("actor.sleepAfterSeconds", 0).start()) {
            assertThat(stack.dev().gameNames()).as("the examples give way").containsExactly("echo");
            String busyId = stack.startMatch("echo", BUSY, "ann");
            String sleepyId = stack.startMatch("echo", SLEEPY, "ann");
            TestSocket busy = enter(stack, busyId);
            TestSocket sleepy = enter(stack, sleepyId);
            assertThat(ask(busy)).isEqualTo("old 1");
            assertThat(ask(sleepy)).isEqualTo("old 1");
            await().atMost(TestSocket.PATIENCE).until(() -> stack.dev().runningActors(sleepyId) == 0);

            String before = stack.dev().version();
            compile("new");
            awaitVersionOtherThan(stack, before);

            assertThat(ask(enter(stack, stack.startMatch("echo", SLEEPY, "ann"))))
                    .isEqualTo("new 1");
            assertThat(ask(sleepy)).isEqualTo("new 2");
            assertThat(ask(busy)).isEqualTo("old 2");
            assertThat(stack.kill(busyId)).isTrue();
            busy.send("ask");
            await().atMost(TestSocket.PATIENCE)
                    .until(() -> busy.send("sys.ping").payloads("answer").contains(Json.tree("old 3")));
        }
    }

    @Test
    void aBrokenJarIsReportedAndTheOldCodeStaysUntilTheNextGoodOne() throws IOException {
        Path jar = folder.resolve("game.jar");
        Jars.copy(compile("old"), jar, name -> true);
        try (TestStack stack = serving(jar).gateway().start();
                LogLines log = new LogLines()) {
            String before = stack.dev().version();

            Files.writeString(jar, "half a jar");
            await().atMost(TestSocket.PATIENCE).until(() -> log.text().contains("not a readable jar"));
            Jars.copy(folder.resolve("classes"), jar, name -> !name.endsWith("Mine.class"));
            await().atMost(TestSocket.PATIENCE).until(() -> log.text().contains("mine.Mine"));
            assertThat(ask(enter(stack, stack.startMatch("echo", SLEEPY, "ann"))))
                    .isEqualTo("old 1");

            Jars.copy(compile("new"), jar, name -> true);
            awaitVersionOtherThan(stack, before);
            assertThat(ask(enter(stack, stack.startMatch("echo", SLEEPY, "ann"))))
                    .isEqualTo("new 1");
        }
    }

    @Test
    void actorProcessesRunTheRebuiltClassesAndAreReused() throws IOException {
        try (TestStack stack = serving(compile("old"))
                .processes()
                .set("actor.sleepAfterSeconds", 0)
                .start()) {
            String gameId = stack.startMatch("echo", SLEEPY, "ann");
            TestSocket ann = enter(stack, gameId);
            for (int n = 1; n <= 6; n++) {
                assertThat(ask(ann)).isEqualTo("old " + n);
                await().atMost(TestSocket.PATIENCE).until(() -> stack.dev().runningActors(gameId) == 0);
            }
            assertThat(ProcessHandle.current()
                            .children()
                            .filter(child ->
                                    child.info().commandLine().orElse("").contains("NativeClient.JNI")))
                    .hasSizeBetween(1, 4);

            String before = stack.dev().version();
            compile("new");
            awaitVersionOtherThan(stack, before);

            assertThat(ask(ann)).isEqualTo("new 7");
        }
    }

    private static TestStack.Builder serving(Path games) {
        return TestStack.builder().with(options -> options.games(List.of(games)));
    }

    private Path compile(String word) throws IOException {
        Path classes = folder.resolve("classes");
        Path services = Files.createDirectories(classes.resolve("META-INF/services"));
        Path source = Files.writeString(folder.resolve("Mine.java"), SOURCE.formatted(word));
        String classpath = System.getProperty("java.class.path");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-cp",
                                classpath,
                                "-d",
                                classes.toString(),
                                source.toString()))
                .isZero();
        Files.writeString(services.resolve(Game.class.getName()), "mine.Mine\n");
        return classes;
    }

    private static void awaitVersionOtherThan(TestStack stack, String version) {
        await().atMost(TestSocket.PATIENCE).until(() -> !stack.dev().version().equals(version));
    }

    private static TestSocket enter(TestStack stack, String gameId) {
        TestSocket socket = stack.enter(gameId, "ann");
        socket.stage("running");
        return socket;
    }

    private static String ask(TestSocket socket) {
        return socket.send("ask").next("answer").path("payload").asText();
    }
}
