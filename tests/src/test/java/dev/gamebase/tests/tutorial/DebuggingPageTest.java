package dev.gamebase.tests.tutorial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gamebase.core.Game;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.testkit.TestKit;
import dev.gamebase.testkit.TestRoom;
import dev.gamebase.tests.support.Cli;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.commons.support.ReflectionSupport;

/** Follows docs/debugging.md. */
class DebuggingPageTest {
    private static ManualPage page;
    private static Game<?, ?> released;
    private static Path classes;
    private static Path replay;

    @BeforeAll
    static void playTheReleasedGame(@TempDir Path folder, @TempDir Path recorded) throws Exception {
        classes = folder;
        page = new ManualPage("docs/debugging.md", folder);
        Path source = Files.writeString(
                folder.resolve("Released.java"),
                "package pot; public class Released extends Pot { protected void check(java.util.List<String> o) {} }");
        String classPath = folder + File.pathSeparator + System.getProperty("java.class.path");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-d", "" + folder, "-cp", classPath, "" + source))
                .isZero();
        Files.writeString(
                Files.createDirectories(folder.resolve("META-INF/services")).resolve(Game.class.getName()),
                "pot.Released");
        released = (Game<?, ?>) ReflectionSupport.newInstance(page.load("pot.Released"));

        TestRoom<?> room =
                TestKit.match(released, "ann", "bob").tolerateFailures().start();
        room.player("ann").send("share", Map.of("coins", 10));
        room.player("bob").disconnect();
        room.player("ann").send("share", Map.of("coins", 30));
        replay = Files.writeString(
                recorded.resolve("alone.jsonl"), room.playToEnd().replay());
    }

    @Test
    void theCommandShowsTheExceptionTheStateAViewAndATrace() {
        assertThat(run(replay, "--trace").out())
                .contains(
                        "Line 7 at 0.000 s: processMessage threw on 'share' from member ann with {\"coins\":30}",
                        "java.lang.ArithmeticException: / by zero",
                        "at pot.Pot.processMessage(Pot.java:34)",
                        "state.coins: 90 -> 80",
                        "Confirmed");
        assertThat(Json.read(run(replay, "--until", "5").out()).path("present")).hasToString("[\"ann\"]");
        assertThat(Json.read(run(replay, "--until", "5", "--view", "bob").out()).path("purse"))
                .hasToString("10");
    }

    @Test
    void aFolderIsCheckedToItsEndPastABadFile(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("a.jsonl"), "oops");
        Files.copy(replay, folder.resolve("b.jsonl"));
        Cli.Exit exit = run(folder);
        assertThat(exit.out()).contains("a.jsonl: This is not", "1 failure", "1 confirmed, 0 diverged, 1 unusable");
        assertThat(exit.status()).isOne();
    }

    @Test
    void theTestOnThePageFailsWithTheReleasedGameAndPassesWithTheFix() throws ReflectiveOperationException {
        Class<?> suite = page.load("pot.PotTest");
        Object test = ReflectionSupport.newInstance(suite);
        suite.getField("replay").set(test, replay);
        suite.getMethod("aPlayerWhoIsAloneIsToldSo").invoke(test);

        suite.getField("game").set(test, released);
        assertThatThrownBy(() -> suite.getMethod("aPlayerWhoIsAloneIsToldSo").invoke(test))
                .hasRootCauseInstanceOf(ArithmeticException.class);
    }

    private static Cli.Exit run(Path file, String... options) {
        return Cli.run(
                Stream.concat(Stream.of("replay", file.toString(), "--games", classes.toString()), Stream.of(options))
                        .toArray(String[]::new));
    }
}
