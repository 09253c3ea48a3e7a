package dev.gamebase.tests.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gamebase.local.internal.DevOptions;
import dev.gamebase.local.internal.DevStack;
import dev.gamebase.tests.support.Cli;
import dev.gamebase.tests.support.StackClient;
import dev.gamebase.tests.support.TestSocket;
import dev.gamebase.tests.support.TestStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code gamebase serve} in a process of its own, as a user starts it. */
class ServeCommandTest {
    @TempDir
    private Path folder;

    @Test
    void withNoOptionsItAsksForTokensAndServesThePageAndTheClient() throws IOException {
        Path page = Files.createDirectories(folder.resolve("page/assets")).getParent();
        Files.writeString(page.resolve("index.html"), "<h1>Mine</h1>");
        Files.writeString(page.resolve("assets/big 1.js"), "x".repeat(200_000));
        Files.writeString(page.resolve(".env"), "hidden");
        Files.createSymbolicLink(page.resolve("link.txt"), Files.writeString(folder.resolve("outside.txt"), "outside"));
        try (Cli serve = Cli.start(folder, "serve", "--port", "0", "--static", "page")) {
            StackClient server = new StackClient(serve.awaitReady());

            assertThat(server.get("/").body()).isEqualTo("<h1>Mine</h1>");
            assertThat(server.get("/assets/big%201.js").body()).hasSize(200_000);
            assertThat(server.get("/gamebase.js").body()).contains("class GamebaseClient");
            assertThat(List.of("/.env", "/link.txt", "/../outside.txt", "/%2e%2e/outside.txt", "/a%00", "/_dev/rooms"))
                    .allMatch(path -> server.get(path).status() == 404);
            assertThat(server.post("/matches", "{}").status()).isEqualTo(401);
            assertThat(server.get("/metrics").status()).isEqualTo(401);
            assertThatThrownBy(() -> server.connect("ann")).hasMessageEndingWith("401");
            String token = server.post("/guest", "").json().path("token").asText();
            TestSocket.open(server.socketUrl() + "?token=" + token)
                    .send("lobby.create", "game", "echo")
                    .next("lobby.state");
            assertThat(server.get("/metrics", "Authorization", "Bearer " + token)
                            .status())
                    .isEqualTo(401);
            assertThat(server.get("/metrics", "Authorization", "Bearer " + token("--service"))
                            .body())
                    .contains("gamebase_connections 1.0", "jvm_memory_used_bytes");

            Cli.Exit second = Cli.run(
                    "serve",
                    "--port",
                    "0",
                    "--data",
                    folder.resolve(".gamebase").toString());
            assertThat(second.err()).contains("Another server is using");
        }
    }

    @Test
    void aRoomGoesFromDevToServeThroughACrashOfTheMachineAndBack() {
        Path data = folder.resolve(".gamebase");
        String gameId;
        try (DevStack dev = DevStack.start(new DevOptions(data).set("log.level", "warn"))) {
            gameId = new StackClient(dev.httpUrl()).startMatch("echo", Map.of(), "ann");
            assertThat(say(dev.httpUrl(), gameId, 1)).isEqualTo(1);
        }
        try (Cli serve = Cli.start(folder, "serve", "--port", "0")) {
            String url = serve.awaitReady();
            assertThat(say(url, gameId, 2)).isEqualTo(2);

            // Neither process gets to save anything.
            List<ProcessHandle> children = serve.handle().children().toList();
            assertThat(children).isNotEmpty().allMatch(ProcessHandle::destroyForcibly);
            serve.handle().destroyForcibly();
            serve.awaitExit();
        }
        try (Cli serve = Cli.start(folder, "serve", "--port", "0")) {
            assertThat(say(serve.awaitReady(), gameId, 3)).isEqualTo(3);
        }
        try (DevStack dev = DevStack.start(new DevOptions(data).set("log.level", "warn"))) {
            assertThat(say(dev.httpUrl(), gameId, 4)).isEqualTo(4);
        }
    }

    @Test
    void devServesThePageAndMovesThePlayground() throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("level")).resolve("index.html"), "<h1>Level</h1>");
        Files.writeString(folder.resolve("main.js"), "mine");
        try (TestStack stack =
                TestStack.builder().with(options -> options.page(folder)).start()) {
            assertThat(stack.get("/main.js").body()).isEqualTo("mine");
            assertThat(stack.get("/level").status()).isEqualTo(302);
            assertThat(stack.get("/level/").body()).isEqualTo("<h1>Level</h1>");
            assertThat(stack.get("/playground/").body()).contains("src=\"main.js\"");
            assertThat(stack.get("/playground/main.js").body()).contains("import");
            assertThat(stack.get("/gamebase.js").status()).isEqualTo(200);
        }
    }

    @Test
    void aPageThatIsMissingOrWouldPublishTheSecretsIsRefused() {
        String data = folder.resolve("data").toString();

        assertThat(Cli.run("serve", "--port", "0", "--data", data, "--static", folder.toString())
                        .err())
                .contains("holds the data folder");
        assertThat(Cli.run(
                                "serve",
                                "--port",
                                "0",
                                "--data",
                                data,
                                "--static",
                                folder.resolve("typo").toString())
                        .err())
                .contains("typo is not one");
    }

    private String token(String subject) {
        return Cli.run("token", subject, "--data", folder.resolve(".gamebase").toString())
                .out()
                .strip();
    }

    /** Enters as a reliable client, sends its next input, and returns the match's count. */
    private int say(String url, String gameId, int n) {
        TestSocket ann = TestSocket.open(
                new StackClient(url).socketUrl() + "?client=phone&x-game-id=" + gameId + "&token=" + token("ann"));
        assertThat(ann.next("sys.seat").at("/payload/ackedInputSeq").asInt()).isEqualTo(n - 1);
        ann.stage("running");
        return ann.send("say", "n", n, "inputSeq", n)
                .next("said")
                .at("/payload/count")
                .asInt();
    }
}
