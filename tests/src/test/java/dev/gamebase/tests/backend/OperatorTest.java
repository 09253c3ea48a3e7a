package dev.gamebase.tests.backend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.room.Identity;
import dev.gamebase.routes.internal.auth.Tokens;
import dev.gamebase.testkit.TestKit;
import dev.gamebase.tests.support.Cli;
import dev.gamebase.tests.support.StackClient.Reply;
import dev.gamebase.tests.support.TestSocket;
import dev.gamebase.tests.support.TestStack;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a service can see and stop, on a stack that checks tokens. */
class OperatorTest {
    private static TestStack stack;
    private static String serviceToken;
    private static String[] service;
    private static String[] ann;

    @BeforeAll
    static void start() {
        stack = TestStack.builder()
                .games(new Market())
                .set("auth.openServiceRoutes", false)
                .start();
        Tokens tokens = stack.backend().tokens();
        serviceToken = tokens.signService("test", Duration.ofHours(1));
        service = new String[] {"Authorization", "Bearer " + serviceToken, "Idempotency-Key", "k"};
        ann = new String[] {
            "Authorization", "Bearer " + tokens.signPlayer(new Identity("ann", "Ann", null), Duration.ofHours(1))
        };
    }

    @AfterAll
    static void stop() {
        stack.close();
    }

    @Test
    void roomsAreListedInPagesAndByTheCommand() {
        List<String> started = List.of(start("ann"), start("ann"), start("ann"));
        List<String> listed = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            JsonNode page =
                    stack.get("/rooms?limit=2&cursor=" + cursor, service).json();
            assertThat(page.path("rooms").size()).isLessThanOrEqualTo(2);
            listed.addAll(page.path("rooms").findValuesAsText("id"));
            cursor = page.path("nextCursor").textValue();
        }
        assertThat(listed).containsAll(started).doesNotHaveDuplicates();
        assertThat(stack.get("/rooms?cursor=*", service).status()).isEqualTo(400);

        String url = stack.httpUrl() + "/";
        assertThat(Cli.run("rooms", "--url", url, "--token", serviceToken).out())
                .containsPattern(started.get(0) + " +match +market");
        JsonNode room = Json.read(Cli.run("rooms", started.get(0), "--url", url, "--token", serviceToken)
                .out());
        assertThat(room.path("stage").asText()).isEqualTo("wait");
        assertThat(room.at("/members/0/memberId").asText()).isEqualTo("ann");
        assertThat(room.at("/state/notes").isArray()).isTrue();
        assertThat(Cli.run("rooms", "--url", url).err()).contains("gamebase token --service");
        assertThat(Cli.run("rooms", "nobody", "--url", url, "--token", serviceToken)
                        .err())
                .contains("No live room");
    }

    @Test
    void aLiveMatchIsToldFromAnUnknownOneAndCanBeStopped() {
        String gameId = start("ann");
        TestSocket socket = stack.enter(gameId, "ann");
        socket.stage("running");
        String match = "/matches/" + gameId;
        assertThat(code(stack.get(match, service))).isEqualTo("404 NOT_FINISHED");
        assertThat(code(stack.get(match, ann))).isEqualTo("404 NOT_FINISHED");
        assertThat(code(stack.get("/matches/" + start("bob"), ann))).isEqualTo("404 NOT_FOUND");
        assertThat(code(stack.get(match + "/replay", service))).isEqualTo("404 NOT_FINISHED");
        assertThat(code(stack.get("/matches/nobody", service))).isEqualTo("404 NOT_FOUND");
        assertThat(code(stack.post("/matches/nobody/stop", "", service))).isEqualTo("404 NOT_FOUND");

        assertThat(stack.post(match + "/stop", "", service).status()).isEqualTo(200);
        socket.awaitClose();
        assertThat(recordOf(gameId).path("reason").asText()).isEqualTo("stopped");
        assertThat(code(stack.post(match + "/stop", "", service))).isEqualTo("409 NOT_RUNNING");
        await().atMost(TestSocket.PATIENCE)
                .until(() -> stack.get("/rooms/" + gameId, service).status() == 404);
        assertThat(stack.get(match + "/replay", ann).status()).isEqualTo(200);
    }

    @Test
    void aReplayThatHoldsTheBackendsDataIsForServicesOnly() {
        String gameId = start("ann");
        stack.post("/matches/" + gameId + "/messages", "{\"type\":\"gift\",\"coins\":7}", service);
        stack.post("/matches/" + gameId + "/stop", "", service);
        recordOf(gameId);
        assertThat(stack.get("/matches/" + gameId, ann).status()).isEqualTo(200);
        assertThat(stack.get("/matches/" + gameId + "/replay", ann).status()).isEqualTo(403);
        TestKit.verifyReplay(
                new Market(),
                stack.get("/matches/" + gameId + "/replay", service).body());
    }

    @ParameterizedTest
    @CsvSource({
        "GET,/rooms",
        "GET,/rooms/m",
        "POST,/matches/m/stop",
        "POST,/matches/m/messages",
        "POST,/members/ann/ban",
        "DELETE,/members/ann/ban",
        "GET,/members/bob/ban"
    })
    void aPlayersTokenIsForbidden(String method, String path) {
        Reply reply = switch (method) {
            case "GET" -> stack.get(path, ann);
            case "POST" -> stack.post(path, "", ann);
            default -> stack.delete(path, ann);
        };
        assertThat(code(reply)).isEqualTo("403 FORBIDDEN");
    }

    private static String start(String memberId) {
        String gameId = TestStack.unique("match");
        stack.post("/matches", TestStack.startEvent(gameId, "market", Map.of(), memberId), service);
        return gameId;
    }

    private static JsonNode recordOf(String gameId) {
        return await().atMost(TestSocket.PATIENCE)
                .until(() -> stack.get("/matches/" + gameId, service), reply -> reply.status() == 200)
                .json();
    }

    private static String code(Reply reply) {
        return reply.status() + " " + reply.json().path("code").asText();
    }
}
