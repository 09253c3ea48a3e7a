package dev.gamebase.tests.backend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gamebase.tests.backend.StudioBackend.Request;
import dev.gamebase.tests.backend.StudioBackend.Response;
import dev.gamebase.tests.support.StackClient.Reply;
import dev.gamebase.tests.support.TestSocket;
import dev.gamebase.tests.support.TestStack;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A game and its backend, over real sockets and HTTP. */
class BackendTest {
    private static StudioBackend backend;
    private static TestStack stack;

    @BeforeAll
    static void start() throws IOException {
        backend = new StudioBackend();
        stack = TestStack.builder()
                .games(new Market())
                .set("backend.url", backend.url("/hook"))
                .set("backend.secret", StudioBackend.SECRET)
                .set("lobby.searchUrl", backend.url("/search"))
                .set("actor.leaseMillis", 600)
                .set("log.level", "error")
                .start();
    }

    @AfterAll
    static void stop() {
        stack.close();
        backend.close();
    }

    @Test
    void aCallThatATakeoverRepeatsKeepsItsIdAndIsAnsweredOnceWhilePlayGoesOn() {
        String gameId = stack.startMatch("market", Map.of(), "ann");
        CompletableFuture<Response> held = new CompletableFuture<>();
        backend.handler = request -> isCall(request, gameId) ? held.join() : new Response(204, "");
        TestSocket ann = play(gameId, "ann").send("order", "item", "hüt", "seconds", 60);
        Request first = backend.expect(1, request -> isCall(request, gameId)).get(0);
        assertThat(first.body().path("data").toString())
                .isEqualTo("{\"gameId\":\"%s\",\"name\":\"buy\",\"request\":{\"memberId\":\"ann\",\"item\":\"hüt\"}}"
                        .formatted(gameId));
        assertThat(gift(gameId, "a", 1).status()).isEqualTo(200);

        assertThat(stack.kill(gameId)).isTrue();
        assertThat(backend.expect(2, request -> isCall(request, gameId))).containsOnly(first);
        held.complete(new Response(200, "{\"coinsLeft\": 3}"));
        ann.next("note", note -> note.path("text").asText().startsWith("hüt"));
        assertThat(stack.get("/rooms/" + gameId).json().at("/state/notes").toString())
                .isEqualTo("[\"gift 1\",\"hüt: left 3\"]");
    }

    @Test
    void everyKindOfResponseBecomesAResult() {
        Map<String, Response> responses = Map.of(
                "poor", new Response(402, "{\"code\":\"TOO_POOR\",\"message\":\"No\"}"),
                "lost", new Response(404, "<html>"),
                "text", new Response(200, "ok"),
                "huge", new Response(200, "{\"coinsLeft\":1,\"pad\":\"" + "x".repeat(70_000) + "\"}"),
                "down", new Response(503, ""));
        backend.handler = request ->
                responses.getOrDefault(request.body().at("/data/request/item").asText(), new Response(204, ""));
        TestSocket ann = play(stack.startMatch("market", Map.of(), "ann"), "ann");
        responses.keySet().forEach(item -> ann.send("order", "item", item, "seconds", item.equals("down") ? 1 : 60));
        responses.keySet().forEach(item -> ann.next("note"));
        assertThat(ann.payloads("note"))
                .extracting(note -> note.path("text").asText().replaceFirst("(HTTP_404|INVALID_ANSWER).*", "$1"))
                .containsExactlyInAnyOrder(
                        "poor: TOO_POOR No",
                        "lost: HTTP_404",
                        "text: INVALID_ANSWER",
                        "huge: INVALID_ANSWER",
                        "down: timed out");
    }

    @Test
    void eventsAndCallbacksOutlastABackendThatIsDownWhileTheRoomSleeps() {
        backend.handler = request -> new Response(503, "");
        String gameId = TestStack.unique("down");
        stack.post(
                "/matches",
                TestStack.startEvent(gameId, "market", Map.of(), "ann").put("callbackUrl", backend.url("/" + gameId)));
        play(gameId, "ann").send("finish");
        Predicate<Request> isEvent = request -> isAbout(request, gameId, "match.ended");
        backend.expect(2, isEvent);
        await().atMost(TestSocket.PATIENCE).until(() -> stack.room(gameId).isEmpty());

        List<String> accepted = new CopyOnWriteArrayList<>();
        backend.handler = request -> {
            accepted.add(isEvent.test(request) ? "event" : request.path());
            return new Response(204, "");
        };
        await().atMost(TestSocket.PATIENCE).until(() -> accepted.containsAll(List.of("event", "/" + gameId)));
        List<Request> events = backend.expect(3, isEvent);
        assertThat(events).containsOnly(events.get(0));
        assertThat(events.get(0).body().path("data"))
                .isEqualTo(stack.get("/matches/" + gameId).json());
        assertThat(Instant.parse(events.get(0).body().path("timestamp").asText()))
                .isBeforeOrEqualTo(Instant.now());
    }

    @Test
    void aMessageIsCheckedAndTakenOnceEvenIfItEndsTheMatch() {
        backend.handler = request -> new Response(204, "");
        String gameId = stack.startMatch("market", Map.of(), "ann");
        TestSocket ann = play(gameId, "ann");
        String path = "/matches/" + gameId + "/messages";
        assertThat(stack.post(path, "{\"type\":\"gift\",\"coins\":1}").body()).contains("Idempotency-Key");
        Reply wrong = stack.post(path, "{\"type\":\"gift\",\"coins\":\"x\"}", "Idempotency-Key", "a");
        assertThat(wrong.status()).isEqualTo(400);
        assertThat(wrong.body()).contains("coins");
        assertThat(gift(gameId, "a", 0).json().path("code").asText()).isEqualTo("STINGY");
        assertThat(gift("nobody", "a", 1).status()).isEqualTo(404);
        assertThat(ann.send("gift", "coins", 9).error().path("code").asText()).isEqualTo("INVALID_PAYLOAD");

        assertThat(gift(gameId, "a", 1).json().path("repeated").asBoolean(true)).isFalse();
        stack.kill(gameId);
        assertThat(gift(gameId, "a", 1).json().path("repeated").asBoolean()).isTrue();
        assertThat(gift(gameId, "a", 2).status()).isEqualTo(409);
        assertThat(gift(gameId, "b", 100).status()).isEqualTo(200);
        backend.expect(1, request -> isAbout(request, gameId, "match.ended"));
        assertThat(gift(gameId, "b", 100).json().path("repeated").asBoolean()).isTrue();
        assertThat(gift(gameId, "c", 1).status()).isEqualTo(409);
        ann.awaitClose();
        // A takeover may send a frame again, under the same number.
        assertThat(ann.messages().stream().distinct())
                .flatExtracting(frame -> frame.findValuesAsText("text"))
                .containsExactly("gift 1", "gift 100");
    }

    @Test
    void aLobbysMatchTakesMessagesAndIsStoppedAndBothEndsAreAnnounced() {
        backend.handler = request -> new Response(204, "");
        TestSocket host = stack.connect("host").send("lobby.create", "game", "market");
        String code = host.next("lobby.state").at("/payload/code").asText();
        stack.connect("guest").send("lobby.join", "code", code).next("lobby.state");
        host.send("lobby.start").stage("running");
        String gameId = stack.get("/rooms/" + code).json().path("gameId").asText();
        assertThat(stack.get("/matches/" + gameId).json().path("code").asText()).isEqualTo("NOT_FINISHED");
        assertThat(stack.get("/matches/" + gameId + "9").json().path("code").asText())
                .isEqualTo("NOT_FOUND");

        assertThat(gift(gameId, "a", 4).status()).isEqualTo(200);
        assertThat(host.next("note").at("/payload/text").asText()).isEqualTo("gift 4");
        assertThat(stack.post("/matches/" + gameId + "/stop", "").status()).isEqualTo(200);
        Request ended = backend.expect(1, request -> isAbout(request, gameId, "match.ended"))
                .get(0);
        assertThat(ended.body().at("/data/reason").asText()).isEqualTo("stopped");
        assertThat(gift(gameId, "b", 4).status()).isEqualTo(409);

        stack.post("/lobbies/" + code + "/end", "");
        Request lobby = backend.expect(
                        1, request -> request.body().at("/data/code").asText().equals(code))
                .get(0);
        assertThat(lobby.body().path("type").asText()).isEqualTo("lobby.ended");
        assertThat(lobby.body().at("/data/endReason").asText()).isEqualTo("SERVER");
    }

    @Test
    void aSearchNamesItsMembersAndIsRepeated() {
        AtomicInteger tries = new AtomicInteger();
        backend.handler = request ->
                new Response(request.path().equals("/search") && tries.incrementAndGet() < 4 ? 500 : 204, "");
        TestSocket host = stack.connect("leader").send("lobby.create", "game", "market", "preset", "party");
        host.next("lobby.state");
        host.send("lobby.search");
        List<Request> searches = backend.expect(4, request -> request.path().equals("/search"));
        assertThat(searches).containsOnly(searches.get(0));
        assertThat(searches.get(0).body().path("members").findValuesAsText("memberId"))
                .containsExactly("leader");
    }

    private static TestSocket play(String gameId, String memberId) {
        TestSocket socket = stack.enter(gameId, memberId);
        socket.stage("running");
        return socket;
    }

    private static Reply gift(String gameId, String key, int coins) {
        return stack.post(
                "/matches/" + gameId + "/messages", Map.of("type", "gift", "coins", coins), "Idempotency-Key", key);
    }

    private static boolean isCall(Request request, String gameId) {
        return isAbout(request, gameId, "call");
    }

    private static boolean isAbout(Request request, String gameId, String type) {
        return request.body().path("type").asText().equals(type)
                && request.body().at("/data/gameId").asText().equals(gameId);
    }
}
